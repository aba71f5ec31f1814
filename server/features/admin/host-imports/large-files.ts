import { Refusal } from '../../../core/errors.ts';
import { describeMissing } from '../../repositories/index.ts';
import type { Pull } from './hosts/host.ts';
import { splitUrl } from './hosts/host-api.ts';
import type { Run } from './run.ts';

/** Copies those of a review's versions, and tells of any that the host did not have. */
export async function importLargeFiles(run: Run, { fork }: Pull, id: number): Promise<string[]> {
  const { ctx, remote, stopping } = run;
  const depot = ctx.app.depots.open(run.depot);
  const heads = (await ctx.db.reviews.findOne({ id }))?.versions.map(({ commit }) => commit) ?? [];
  const range = { heads, excluding: [...(await depot.branches()).values()] };
  const files = await depot.largeFilesIn(range);
  if (files.length === 0) return [];

  await depot.copyLargeFiles(remote, range, stopping);
  if (fork) {
    // Gitea keeps a fork's objects with the fork, which the token may not be able to read.
    const url = `${splitUrl(remote.url).site}/${fork}.git`;
    await depot.copyLargeFiles({ ...remote, url }, range, stopping).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
  const missing = await describeMissing(
    ctx,
    { depot: run.depot, commit: heads.at(-1) ?? '' },
    files,
  );
  return missing ? [missing] : [];
}
