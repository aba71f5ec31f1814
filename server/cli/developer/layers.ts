// Finds the commits of a stack's reviews in a branch, where they may have been amended or rebased.
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import * as clone from './clone.ts';

const MAX_COMMITS = 1000;

interface Logged {
  id: string;
  title: string;
  /** The author's address and time, which amending and rebasing keep. */
  origin: string;
}

/** A review's part of a branch. */
export interface Layer {
  review: ReviewView;
  /** The index of the newest version that the branch has. */
  held: number;
  /** The branch's commit for that version's last. */
  top: string;
}

async function log(tip: string, count: number): Promise<Logged[]> {
  const format = '--format=%H%n%ae %at%n%s';
  const text = await clone.git('log', '-z', '--first-parent', `-${count}`, format, tip, '--');
  return text
    .split('\0')
    .filter(Boolean)
    .map((entry) => {
      const [id = '', origin = '', title = ''] = entry.split('\n');
      return { id, origin, title };
    });
}

/** Evidence counts only where it points to a single commit. The strongest comes first. */
function counterpartOf(
  { id, title, origin }: Logged,
  commits: readonly Logged[],
): string | undefined {
  const evidence: ((other: Logged) => boolean)[] = [
    (other) => other.id === id,
    (other) => other.origin === origin && other.title === title,
    (other) => other.origin === origin,
    (other) => other.title === title,
  ];
  return evidence.map((test) => commits.filter(test)).find(({ length }) => length === 1)?.[0]?.id;
}

function copiedKey(branch: string, { id }: ReviewView): string {
  return `branch.${branch}.waggleSynced${id}`;
}

/** A copy leaves no trace of the version itself in the history. `top` tells if it is undone. */
export async function rememberCopy(branch: string, { review, top }: Layer): Promise<void> {
  await clone.git('config', copiedKey(branch, review), `${review.versions.at(-1)?.commit} ${top}`);
}

async function findLayer(
  branch: string,
  review: ReviewView,
  { commits, tips }: { commits: readonly Logged[]; tips: readonly string[] },
): Promise<Layer | undefined> {
  const [copied, replaced] =
    (await clone.ask('config', copiedKey(branch, review)))?.split(' ') ?? [];
  const versions = review.versions.map(({ commit }) => commit);
  for (const [held, commit] of [...versions.entries()].reverse()) {
    const [version] = await log(commit, 1);
    const top = version && counterpartOf(version, commits);
    if (top === commit) return { review, held, top };
    // A branch that has an earlier version's own commit has been reset to that.
    if (!top || versions.includes(top)) continue;
    const wasHere =
      commit === copied
        ? top !== replaced
        : (await clone.git('rev-list', '-1', commit, '--not', ...tips, '--')) === '';
    if (wasHere) return { review, held, top };
  }
  return undefined;
}

/** The layers of those reviews that the branch has, from the bottom up. */
export async function findLayers(
  branch: string,
  tip: string,
  reviews: readonly ReviewView[],
): Promise<Layer[]> {
  const commits = await log(tip, MAX_COMMITS);
  const tips = [...new Set([tip, ...(await clone.formerTips(branch))])].slice(0, MAX_COMMITS / 2);
  const layers: Layer[] = [];
  for (const review of reviews) {
    const layer = await findLayer(branch, review, { commits, tips });
    if (layer) layers.push(layer);
  }
  const depth = ({ top }: Layer): number => commits.findIndex(({ id }) => id === top);
  return layers.sort((a, b) => depth(b) - depth(a));
}
