// Brings the host's commits: those of its branches and tags, and those of its pull requests.
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import type { Depot } from '../../../depot/depot.ts';
import type { SharedMove } from '../../../depot/upstream.ts';
import {
  type DepotWriter,
  fetchAndWait,
  findSubmitted,
  numberCommits,
  writeDepot,
} from '../../repositories/index.ts';
import type { Run } from './run.ts';

const COMMIT_ID = /^([\da-f]{40}|[\da-f]{64})$/;

async function missingAmong(depot: Depot, commits: readonly string[]): Promise<string[]> {
  const missing: string[] = [];
  for (const id of new Set(commits))
    if (COMMIT_ID.test(id) && !(await depot.isCommit(id))) missing.push(id);
  return missing;
}

/** Gets those that the host still has. A force push may have cost it some. */
export async function fetchCommits(
  { ctx, depot: name, remote, stopping }: Run,
  commits: readonly string[],
): Promise<void> {
  const depot = ctx.app.depots.open(name);
  const upstream = depot.upstream(remote, stopping);
  const download = (ids: string[]): Promise<void> =>
    ctx.app.disks.whileRoomLasts('imports', stopping, () =>
      upstream.download(ids.map((to) => ({ to }))),
    );
  const missing = await missingAmong(depot, commits);
  if (missing.length === 0) return;
  try {
    await download(missing);
  } catch (error) {
    if (!isUnknownCommit(error)) throw error;
    for (const id of missing.length > 1 ? missing : []) {
      await download([id]).catch((reason: unknown) => {
        if (!isUnknownCommit(reason)) throw reason;
      });
    }
  }
}

/** Any other failure, such as a host that has gone away, must not count as a lost commit. */
function isUnknownCommit(error: unknown): boolean {
  return (
    error instanceof Refusal &&
    /not our ref|unadvertised object|couldn't find remote ref/i.test(error.message)
  );
}

async function onlyAdds(depot: Depot, { pointer, from, to }: SharedMove): Promise<boolean> {
  return (
    to !== null &&
    (from === null || (pointer.kind === 'branch' && (await depot.contains(to, from))))
  );
}

/** Also numbers what a crash left without numbers after its branch had moved. */
async function numberBranches(
  ctx: Context,
  { info, depot }: DepotWriter,
  earlier: Iterable<string>,
): Promise<void> {
  const known: string[] = [];
  for (const commit of new Set(earlier))
    if (await findSubmitted(ctx, info.name, commit)) known.push(commit);
  const all = [...(await depot.branches())].map(([branch, commit]) => ({ branch, commit }));
  const heads = all.filter(({ commit }) => !known.includes(commit));
  if (heads.length === 0) return;
  await numberCommits(ctx, info, { heads, known, imported: true });
  const data = { depot: info.name, branches: heads.map(({ branch }) => branch) };
  await transact(ctx, (tx) => tx.record({ type: 'branches.moved', data }));
}

/** Follows the host's branches and tags where that loses nothing here, and tells of the others. */
export async function catchUp({ ctx, depot: name, remote, stopping }: Run): Promise<string[]> {
  if (await ctx.db.mirrors.findOne({ depot: name }))
    return fetchAndWait(ctx.app, name).then(() => []);
  const depot = ctx.app.depots.open(name);
  const upstream = depot.upstream(remote, stopping);
  const differences = (await upstream.differences()).filter(({ to }) => to !== null);
  await ctx.app.disks.whileRoomLasts('imports', stopping, () => upstream.download(differences));

  const moves: SharedMove[] = [];
  const omissions: string[] = [];
  for (const move of differences) {
    const { pointer, from, to } = move;
    if (await onlyAdds(depot, move)) moves.push(move);
    else if (pointer.kind === 'tag' || !(await depot.contains(from ?? '', to ?? ''))) {
      omissions.push(
        `The ${pointer.kind} "${pointer.name}" differs here and there, so it stays as it is here.`,
      );
    }
  }
  const earlier = [...(await depot.branches()).values()];
  await depot.copyLargeFiles(
    remote,
    { heads: moves.flatMap(({ to }) => to ?? []), excluding: earlier },
    stopping,
  );
  await writeDepot(ctx, name, async (writer) => {
    await writer.adopt([{ moves, outcomes: [] }]);
    await numberBranches(ctx, writer, earlier);
  });
  return omissions;
}
