import { commitOn, linesOf, push, requestReview } from '../../harness/depot.ts';
import { fastImport } from '../../harness/fast-import.ts';
import type { Figure } from '../figures.ts';
import { download } from '../live/heavy-work.ts';
import { onStage } from '../stalls/stage.ts';

const LINES = 20_000;
const COMMENTS = [200, 2000];
const LISTINGS = 3;

export function suite(runs: number): AsyncIterable<Figure> {
  return onStage({ runs, base: { 'a.txt': 'a\n' } }, async function* play(stage) {
    const { waggle, writers, place, measure } = stage;
    const { admin } = waggle;
    const indented = (depth: number): Record<string, string> => ({
      'long.ts': linesOf(LINES).replace(/^const/gm, `${' '.repeat(depth)}const`),
    });
    // Each version is prepared ahead, since that would hold up the load process.
    const depths = Array.from({ length: 1 + 2 * runs * COMMENTS.length }, (_, depth) => depth);
    const parentOf = (depth: number): string => `refs/heads/${depth ? `v${depth - 1}` : 'main'}`;
    const versions = depths.map((depth) => commitOn(`v${depth}`, indented(depth), parentOf(depth)));
    await fastImport(place.folder, versions);
    let pushed = 0;
    const pushVersion = (): Promise<void> => push(admin, place, [`v${pushed++}:refs/heads/topic0`]);
    await pushVersion();
    const comments = `reviews/${await requestReview(admin, place.depot, 0)}/comments`;

    let written = 0;
    for (const count of COMMENTS) {
      const writing = writers.map(async (writer) => {
        while (written < count) {
          const context = {
            file: 'long.ts',
            version: 1,
            rightLine: 1 + ((++written * 97) % LINES),
          };
          await writer.call('POST', comments, { body: 'Why?', context });
        }
      });
      await Promise.all(writing);
      const what = `a file with ${count.toLocaleString('en')} line comments is reindented`;
      yield* measure(what, async () => {
        await pushVersion();
        for (let listing = 0; listing < LISTINGS; listing += 1) await download(admin, comments);
      });
    }
  });
}
