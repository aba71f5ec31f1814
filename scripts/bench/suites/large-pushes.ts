import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { commitOn, push } from '../../harness/depot.ts';
import { fastImport } from '../../harness/fast-import.ts';
import type { Figure } from '../figures.ts';
import { onStage } from '../stalls/stage.ts';

const LAYERS = 50;
const BRANCHES = 1000;

function numbers(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** Each take amends the lowest commit, and so rebases all the others. */
function stackOf(take: number): string[] {
  return numbers(LAYERS).map((layer) => {
    const files = { [`layer${layer}.txt`]: `${layer === 0 ? take : 0}\n` };
    const message = `Layer ${layer}\n\nChange-Id: I${String(layer).padStart(40, '0')}`;
    return commitOn(`stack${take}`, files, layer === 0 ? 'refs/heads/main' : undefined, message);
  });
}

/** Each take has a new commit for every branch. */
function branchesOf(take: number): string[] {
  return numbers(BRANCHES).map((branch) => {
    const parent = take === 0 ? 'refs/heads/main' : `refs/heads/take${take - 1}/${branch}`;
    return commitOn(`take${take}/${branch}`, {}, parent);
  });
}

export function suite(runs: number): AsyncIterable<Figure> {
  return onStage({ runs, base: { 'a.txt': 'a\n' } }, async function* play(stage) {
    const { waggle, place, measure } = stage;
    const takes = numbers(1 + 2 * runs);

    await fastImport(place.folder, takes.flatMap(stackOf));
    const pushStack = (take: number): Promise<void> =>
      push(waggle.admin, place, ['-o', 'stack', `stack${take}:refs/for/main`]);
    await pushStack(0);
    yield* measure('a stack of 50 is amended', (count) => pushStack(count + 1));

    await fastImport(place.folder, takes.flatMap(branchesOf));
    await promisify(execFile)('git', ['pack-refs', '--all'], { cwd: place.folder });
    const pushBranches = (take: number): Promise<void> =>
      push(waggle.admin, place, [`refs/heads/take${take}/*:refs/heads/many/*`]);
    await pushBranches(0);
    yield* measure('1,000 branches are moved', (count) => pushBranches(count + 1));
  });
}
