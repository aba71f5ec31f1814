import type { Response } from 'express';
import type { Context } from '../core/context.ts';
import type { TurnKind } from '../core/turns.ts';
import type { Route } from './route.ts';

/** A client that reads nothing for this long is cut off, since it holds a turn. */
export const IDLE_MS = 120_000;

/** The paths of the reads that take turns, in every generation of the API. */
export const READS_IN_TURNS = {
  diffs: [
    '/annotations',
    '/changes/:id/files',
    '/depots/:name/blame',
    '/depots/:name/compare',
    '/depots/:name/diff',
    '/depots/:name/source',
    '/diff',
    '/files/*path',
    '/files/*path/diff',
    '/reviews/:id/archive',
    '/reviews/:id/commits/:commit/files',
    '/reviews/:id/coverage',
    '/reviews/:id/files',
  ],
  searches: [
    '/depots/:name/matches',
    '/groups/:id/insights',
    '/groups/:id/insights/:table',
    '/projects/:id/insights',
    '/projects/:id/insights/:table',
    '/search',
  ],
  greps: ['/code', '/depots/:name/grep'],
  lookups: ['/depots/:name/symbols', '/reviews/:id/outline'],
  downloads: [
    '/changes/:id.diff',
    '/changes/:id.patch',
    '/depots/:name/contents/:id',
    '/reviews/:id.diff',
    '/reviews/:id.patch',
    '/reviews/:id/v:version.diff',
    '/reviews/:id/v:version.patch',
    '/view/*path',
  ],
} satisfies Partial<Record<TurnKind, string[]>>;

const KIND_BY_PATH = new Map(
  Object.entries(READS_IN_TURNS).flatMap(([kind, paths]) =>
    paths.map((path) => [path, kind as TurnKind]),
  ),
);

/** Answers a request in its caller's turn. A caller who hangs up meanwhile costs nothing. */
export async function answerInTurn(
  { app, actor }: Context,
  { kind, destination }: { kind: TurnKind; destination: string | undefined },
  response: Response,
  answer: () => Promise<void>,
): Promise<void> {
  if (response.closed) return;
  const hangUp = new AbortController();
  response.once('close', () => hangUp.abort());
  // No account's name has a space.
  const user = actor.id ?? `visitor ${response.req.ip}`;
  function work(): Promise<void> {
    response.setTimeout(IDLE_MS);
    return answer();
  }
  await app.turns[kind].run({ user, destination }, work, hangUp.signal).catch((error: unknown) => {
    if (error !== hangUp.signal.reason) throw error;
  });
}

/** The same for a route, if it is one that takes turns. */
export function answerRoute(
  ctx: Context,
  { method, path }: Route,
  response: Response,
  answer: () => Promise<void>,
): Promise<void> {
  const kind = method === 'GET' && KIND_BY_PATH.get(path);
  if (!kind) return answer();
  // The depot, or else the review or change.
  const { name, path: names, id } = response.req.params;
  const destination = (name ?? names?.[0] ?? id)?.toString();
  return answerInTurn(ctx, { kind, destination }, response, answer);
}

/** Aborts once this much time has passed, or the caller has hung up. */
export function budgetFor(response: Response, ms: number): AbortSignal {
  const budget = new AbortController();
  const timer = setTimeout(() => budget.abort(), ms).unref();
  function end(): void {
    clearTimeout(timer);
    budget.abort();
  }
  if (response.closed) end();
  else response.once('close', end);
  return budget.signal;
}
