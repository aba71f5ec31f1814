// Reads what a runner posts to `{findings}`: a list of findings, or a tool's report.
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import {
  type FindingInput,
  findingCalls,
} from '../../../../models/contracts/automation/findings.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, hasCode, messageOf, TooLarge } from '../../../core/errors.ts';
import { describeLimit, parse } from '../../../core/parse.ts';
import {
  bodyReader,
  bodyTooLarge,
  bytesReader,
  declaredCharset,
  parseText,
} from '../../../http/body.ts';
import type { Exchange } from '../../../http/route.ts';
import { normalizeBody } from '../../../http/tolerance.ts';
import { IDLE_MS } from '../../../http/turns.ts';
import type { Report } from '../../../threads/index.ts';

const contract = findingCalls['POST /testruns/:run/findings/:token'];

/** Parsing takes about this many times as long as decoding. */
const PASSES = 16;

export type Posted = Report | { format: 'findings'; findings: FindingInput[] };

/** What a run tested. */
export interface Tested {
  review: number;
  depot: string;
  commit: string;
  /** The paths in that commit of the files that the review changes. */
  changed: string[];
}

/** Gives a request's body, once the caller's token has been checked. */
export type Receiver = (ctx: Context, tested: Tested) => Promise<Posted>;

function asFindings(body: unknown): Posted {
  const fields = normalizeBody({ method: 'POST', contract }, body, {});
  return { format: 'findings', ...parse(contract.body, fields) };
}

/** A `.gz` file is usually sent without `Content-Encoding`. */
async function unpack(bytes: Buffer, limit: number): Promise<Buffer> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: limit }).catch((error: unknown) => {
    throw hasCode(error, 'ERR_BUFFER_TOO_LARGE')
      ? new TooLarge(`Unpacked, the body is larger than the limit of ${describeLimit(limit)}.`)
      : new BadRequest(`The body's gzip cannot be read: ${messageOf(error)}.`);
  });
}

export async function readPosted(
  { app, actor }: Context,
  { depot, commit, changed }: Tested,
  given: { bytes: Buffer; charset?: string; root?: string },
): Promise<Posted> {
  const { limits } = app.settings;
  const bytes = await unpack(given.bytes, limits.report_bytes);
  const { length } = bytes;
  const tree = Buffer.from((await app.depots.open(depot).browser.paths(commit)).join('\0'));
  // All runners count as one user, so that reports leave a thread for diffs.
  const runners = { actor: { ...actor, id: 'test runners' } };
  const input = { ...given, bytes, tree, changed };
  const outcome = await app.threads.run(runners, 'readReport', input, PASSES);

  if ('refusal' in outcome) throw new BadRequest(outcome.refusal);
  if (outcome.format !== 'findings') return outcome;
  if (length > limits.body_bytes) throw bodyTooLarge(limits.body_bytes);
  return asFindings(parseText(outcome.text, limits));
}

/** The body is read only in its review's turn, so that few large ones are in memory at once. */
export function receiverFor({ request, response }: Exchange, root?: string): Receiver {
  return (ctx, tested) => {
    const { settings, turns } = ctx.app;
    const limit = settings.limits.report_bytes;
    if (Number(request.get('Content-Length')) > limit) throw bodyTooLarge(limit);

    const claim = { user: `review ${tested.review}`, destination: tested.depot };
    return turns.reports.run(claim, async () => {
      response.setTimeout(IDLE_MS);
      if (request.is('multipart')) {
        return asFindings(await bodyReader(settings.limits)(request, response));
      }
      const charset = declaredCharset(request.get('Content-Type') ?? '');
      const bytes = await bytesReader(limit)(request, response);
      return readPosted(ctx, tested, { bytes, charset, root });
    });
  };
}
