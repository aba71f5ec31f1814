import type {
  Step,
  StepEdit,
  StepInput,
  Steps,
} from '../../../../models/contracts/comments/tours.ts';
import { call } from '../../../api/call.ts';
import { callKey, queryClient } from '../../../api/queries.ts';
import { type Loaded, useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';

export interface TourEdits {
  add(steps: StepInput[]): Promise<Steps>;
  edit(step: string, edit: StepEdit): Promise<Steps>;
  remove(step: Step): Promise<Steps>;
}

/** A review's stops, with their positions in a version, kept current. */
export function useTour(id: number, version: number, branch: string): Loaded<Steps> {
  const revision = useRoom('tour', id).data?.revision;
  return useCall(
    'GET /reviews/:id/tour',
    { params: { id }, query: { version } },
    `${revision} ${branch}`,
  );
}

/** Each edit names one stop, so it leaves alone what others do to the rest. */
export function tourEdits(id: number, version: number): TourEdits {
  const query = { version };
  function show(reply: Steps): Steps {
    queryClient().setQueryData<Steps>(
      callKey('GET /reviews/:id/tour', { params: { id }, query }),
      (known) => (known && known.revision > reply.revision ? known : reply),
    );
    return reply;
  }
  return {
    add: (steps) =>
      call('POST /reviews/:id/tour/steps', { params: { id }, query, body: { steps } }).then(show),
    edit: (step, body) =>
      call('PATCH /reviews/:id/tour/steps/:step', { params: { id, step }, query, body }).then(show),
    remove: ({ id: step, text }) =>
      call('POST /reviews/:id/tour/steps/:step/remove', {
        params: { id, step },
        query,
        body: { previous: text },
      }).then(show),
  };
}
