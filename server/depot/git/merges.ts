import { join } from 'node:path';
import type { MergeResult, MergeSides, StopOptions, StoppedMerge, Tree } from '../depot.ts';
import { decodeNames } from './file-names.ts';
import type { Git } from './git.ts';
import { type Merged, parseMerge, parseStage, withoutSide } from './merge-output.ts';
import { withAttributes } from './reading/attributes.ts';
import type { ObjectReader } from './reading/object-reader.ts';
import { describeStop } from './stopped-merge.ts';
import { inScratch, treeOf, writeCommit } from './writes.ts';

export const MERGED_BASE_MESSAGE = 'Merged merge bases';

const SCAFFOLD = { name: 'Waggle', email: 'waggle@localhost' };

/** Three-way merges. They obey the attributes of the side that is merged into, as `git merge` does. */
export class Merger {
  readonly #git: Git;
  readonly #objects: ObjectReader;

  constructor(git: Git, objects: ObjectReader) {
    this.#git = git;
    this.#objects = objects;
  }

  async apply(sides: MergeSides): Promise<MergeResult> {
    if (sides.onto === sides.base) return this.#fastForward(sides);
    return this.#result(...(await this.#onBase(sides)));
  }

  async mergeHistories(sides: MergeSides): Promise<MergeResult> {
    if (sides.onto === sides.base && (await this.#descends(sides))) return this.#fastForward(sides);
    return this.#result(...(await this.#withBase(sides)));
  }

  async #descends({ base, change }: MergeSides): Promise<boolean> {
    const question = ['merge-base', '--is-ancestor', base, change];
    return (await this.#git.run(question, { mayExitWithOne: true })).code === 0;
  }

  /** Where `onto` is still the base, Git too takes the other side's tree as it is. */
  async #fastForward({ onto, change }: MergeSides): Promise<MergeResult> {
    const tree = await treeOf(this.#objects, change);
    return { tree, changesNothing: tree === (await treeOf(this.#objects, onto)) };
  }

  async stopped(
    sides: MergeSides,
    { byHistory, maxBytes, maxFiles }: StopOptions,
  ): Promise<StoppedMerge | null> {
    const [ours, theirs] = await (byHistory ? this.#withBase(sides) : this.#onBase(sides));
    const merged = await this.#mergeTrees(ours, theirs, ours);
    if (new Set(merged.stages.map(({ path }) => path)).size > maxFiles) return null;
    return describeStop({ git: this.#git, objects: this.#objects, ours, theirs, maxBytes }, merged);
  }

  /** `merge-tree` finds its base by ancestry, so both sides are first put directly on `base`. */
  #onBase({ base, onto, change }: MergeSides): Promise<[string, string]> {
    return Promise.all([this.#scaffold(onto, [base]), this.#scaffold(change, [base])]);
  }

  /**
   * `onto` gets `base` as a further parent, so that the merge brings in nothing that `base` has.
   */
  async #withBase({ base, onto, change }: MergeSides): Promise<[string, string]> {
    return [await this.#scaffold(onto, [...new Set([onto, base])]), change];
  }

  /** One commit that stands for several merge bases. The same ones always give the same commit. */
  async combineBases(bases: readonly string[], attributesOf: string): Promise<string> {
    const listing = await this.#git.text(['log', '--no-walk', '--format=%ct %H', ...bases, '--']);
    const dated = listing.split('\n').sort();
    const [oldest = '', ...others] = dated.map((line) => line.split(' ')[1] ?? '');
    // Git walks history by date, and can stop early at a commit that is older than its parents.
    const identity = { ...SCAFFOLD, date: `${dated.at(-1)?.split(' ')[0]} +0000` };

    let combined = oldest;
    for (const next of others) {
      const merged = await this.#mergeTrees(combined, next, attributesOf);
      combined = await writeCommit(this.#git, {
        tree: merged.isClean ? merged.tree : await this.#favouringNeitherSide(merged),
        parents: [combined, next],
        author: identity,
        committer: identity,
        message: MERGED_BASE_MESSAGE,
      });
    }
    return combined;
  }

  #scaffold(side: string, parents: string[]): Promise<string> {
    const tree = `${side}^{tree}`;
    return writeCommit(this.#git, {
      tree,
      parents,
      author: SCAFFOLD,
      committer: SCAFFOLD,
      message: side,
    });
  }

  async #mergeTrees(ours: string, theirs: string, attributesOf: string): Promise<Merged> {
    const differing = await this.#git.text(['diff-tree', '-r', '-z', '--name-only', ours, theirs]);
    const scope = { commit: attributesOf, paths: differing.split('\0') };
    const options = ['--write-tree', '--messages', '--allow-unrelated-histories', '-z'];
    const { output, code } = await withAttributes(this.#git, this.#objects, scope, (obeying) =>
      (obeying ?? this.#git).run(['merge-tree', ...options, ours, theirs], {
        mayExitWithOne: true,
      }),
    );
    return { ...parseMerge(decodeNames(output)), isClean: code === 0 };
  }

  async #result(ours: string, theirs: string): Promise<MergeResult> {
    const { tree, isClean, stages, notes } = await this.#mergeTrees(ours, theirs, ours);
    if (isClean) return { tree, changesNothing: tree === (await treeOf(this.#objects, ours)) };
    // Git lists no file for a conflict that is about a whole folder.
    const paths =
      stages.length > 0 ? stages.map(({ path }) => path) : notes.flatMap((note) => note.paths);
    return { conflicts: [...new Set(paths.map((path) => withoutSide(path, { ours, theirs })))] };
  }

  /**
   * A conflict without markers, as in a binary file, keeps one side's version. In a merge base that
   * would hide that side's edit, so the file is reset to the version that both started from.
   */
  #favouringNeitherSide({ tree, stages }: Merged): Promise<Tree> {
    return inScratch(async (scratch) => {
      const env = { GIT_INDEX_FILE: join(scratch, 'index') };
      await this.#git.run(['read-tree', tree], { env });
      const listing = await this.#git.text(['ls-files', '--stage', '-z'], { env });
      const standing = new Map(
        listing.split('\0').map((entry) => [parseStage(entry).path, parseStage(entry).id]),
      );
      const input = stages
        .filter(({ path, id, stage }) => stage !== '1' && standing.get(path) === id)
        .map(({ path, id }) => {
          const original = stages.find((other) => other.path === path && other.stage === '1');
          return `${original?.mode ?? 0} ${original?.id ?? id}\t${path}\0`;
        });
      await this.#git.run(['update-index', '-z', '--index-info'], { env, input: input.join('') });
      return this.#git.text(['write-tree'], { env });
    });
  }
}
