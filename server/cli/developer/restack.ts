// Rebuilds a branch from the bottom up, with each review's new work in that review's place.
import type { Version } from '../../../models/contracts/reviews/reviews.ts';
import * as clone from './clone.ts';
import { Failure } from './failure.ts';
import type { Layer } from './layers.ts';
import { replay } from './replay.ts';

/** The new branch so far: `onto` stands for the old branch's commit `from`. */
interface Progress {
  from: string;
  onto: string;
}

export function isBehind({ review, held }: Layer): boolean {
  return held < review.versions.length - 1;
}

function copy(from: string, to: string, onto: string): Promise<string> | string {
  if (from === onto) return to;
  if (from === to) return onto;
  return replay({ onto, from, to }, `git rebase --onto ${onto} ${from} ${to}`);
}

/** The old branch's commits up to `to`, on top of what has been rebuilt. */
function carry(done: Progress | null, to: string): Promise<string> | string {
  return done ? copy(done.from, to, done.onto) : to;
}

/** The commit beneath a layer, if the layer is a plain copy of that version. */
async function baseOfCopy({ base, commit }: Version, top: string): Promise<string | null> {
  if (top === commit || !base) return base;
  const count = await clone.git('rev-list', '--count', `${base}..${commit}`);
  const beneath = await clone.ask('rev-parse', '--verify', '--quiet', `${top}~${count}`);
  if (!beneath) return null;
  const ours = await clone.messagesIn(`${beneath}..${top}`);
  if (ours.join('\0') !== (await clone.messagesIn(`${base}..${commit}`)).join('\0')) return null;
  const plain = await replay({ onto: beneath, from: base, to: commit }, '').catch(() => null);
  const isSame = plain && (await clone.ask('diff-tree', '--quiet', plain, top)) !== null;
  return isSame ? beneath : null;
}

/** Copies what each version added to the one before. Null if one rewrote it, but by a clean rebase. */
async function addCommits(versions: readonly Version[], start: string): Promise<string | null> {
  let onto = start;
  for (const [index, { commit, rebased }] of versions.entries()) {
    const from = versions[index - 1]?.commit;
    if (!from) continue;
    if (await clone.contains(commit, from)) onto = await copy(from, commit, onto);
    else if (!rebased) return null;
  }
  return onto;
}

/** The commit that takes the place of a layer's top. */
async function renew(layer: Layer, done: Progress | null): Promise<string> {
  const { review, top } = layer;
  const versions = review.versions.slice(layer.held);
  const [held, latest] = [versions[0], versions.at(-1)];
  if (!held || !latest) return top;
  if (!done && top === held.commit) return latest.commit;

  const beneath = (await clone.contains(latest.commit, held.commit))
    ? null
    : await baseOfCopy(held, top);
  if (beneath && latest.base) {
    const onto = await carry(done, beneath);
    const isBuiltOn = await clone.contains(latest.base, onto);
    return isBuiltOn ? latest.commit : copy(latest.base, latest.commit, onto);
  }
  const added = await addCommits(versions, await carry(done, top));
  if (added) return added;
  throw new Failure(
    'refused',
    `Both this branch and review ${review.id} were rewritten since they last agreed, so nothing was changed. To compare them: git range-diff ${top}...${latest.commit}`,
  );
}

/** The commit that has both the branch's work and the latest version of each layer. */
export async function restack(tip: string, layers: readonly Layer[]): Promise<string> {
  let done: Progress | null = null;
  for (const layer of layers.filter(isBehind)) {
    done = { from: layer.top, onto: await renew(layer, done) };
  }
  return carry(done, tip);
}
