import { KeyedMutex } from '../../../core/keyed-mutex.ts';
import type { Git } from '../git.ts';
import { MERGED_BASE_MESSAGE } from '../merges.ts';
import { BRANCHES, HIDDEN_REFS, NOTES, TAGS } from '../refs.ts';
import { IdSet } from './id-set.ts';
import { walkObjects } from './walk.ts';

const DROPPED = `${HIDDEN_REFS}/dropped/`;

/** What the branches, tags and notes point at, and what they did before they were rewritten. */
export async function publishedTips(git: Git): Promise<string[]> {
  const format = '--format=%(objectname) %(refname) %(subject)';
  const names = [BRANCHES, TAGS, NOTES, `${HIDDEN_REFS}/former/`, DROPPED];
  const lines = (await git.text(['for-each-ref', format, '--', ...names])).split('\n');
  const tips = lines.filter(Boolean).flatMap((line) => {
    const [id = '', ref = '', ...subject] = line.split(' ');
    // Merged bases share this namespace, but each is only as public as its version.
    return ref.startsWith(DROPPED) && subject.join(' ') === MERGED_BASE_MESSAGE ? [] : [id];
  });
  return [...new Set(tips)];
}

/**
 * An index of the objects that were ever on a branch or under a tag. That set only grows, so the
 * index is never invalidated: it is built when first needed, and extended when it lacks an id.
 */
export class PublishedObjects {
  readonly #git: Git;
  readonly #queue = new KeyedMutex();
  readonly #ids = new IdSet();
  #tips = new Set<string>();

  constructor(git: Git) {
    this.#git = git;
  }

  /** The ids that are not in the index. They must be full ids: a part of one would match. */
  async lacking(ids: readonly string[]): Promise<string[]> {
    const unknown = ids.filter((id) => !this.#ids.has(id));
    if (unknown.length === 0) return [];
    const tips = await publishedTips(this.#git);
    // Clones and fetches ask for tips, which need no index.
    const atTips = new Set(tips);
    const deeper = unknown.filter((id) => !atTips.has(id));
    if (deeper.length > 0) await this.#queue.run('extend', () => this.#extend(tips));
    return deeper.filter((id) => !this.#ids.has(id));
  }

  async #extend(tips: readonly string[]): Promise<void> {
    const heads = tips.filter((tip) => !this.#tips.has(tip));
    if (heads.length === 0) return;
    for await (const batch of walkObjects(this.#git, { heads, excluding: [...this.#tips] })) {
      for (const id of batch) this.#ids.add(id);
    }
    this.#tips = new Set(tips);
  }
}
