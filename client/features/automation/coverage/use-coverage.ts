import type { CallReply } from '../../../../models/contracts/calls.ts';
import { type Loaded, useCall } from '../../../api/use-call.ts';
import { type OfVersion, useCoverageRevision } from './use-coverage-revision.ts';

/** A version's coverage, live. Nothing is kept for later, since a rerun may have replaced it. */
export function useCoverage(of: OfVersion): Loaded<CallReply<'GET /reviews/:id/coverage'>> {
  const input = { params: { id: of.review }, query: { version: of.version } };
  return useCall('GET /reviews/:id/coverage', input, useCoverageRevision(of), { gcTime: 0 });
}
