import { z } from 'zod';
import { MERGE_SIDES } from '../constants.ts';
import { FileEntry } from '../repositories/diffs.ts';

/** `ours` is what the change goes onto, and `theirs` is the change. */
export const MergeSide = z.enum(MERGE_SIDES);
export type MergeSide = z.infer<typeof MergeSide>;

export const PlacedFile = FileEntry.extend({ path: z.string() });
export type PlacedFile = z.infer<typeof PlacedFile>;

/** A conflict that markers cannot show, so one side is taken whole. */
export const Choice = z.object({
  /** Every path that it concerns. The first names the conflict. */
  paths: z.array(z.string()),
  /** The files that each side has at those paths. */
  ours: z.array(PlacedFile),
  theirs: z.array(PlacedFile),
  chosen: MergeSide.nullable(),
});
export type Choice = z.infer<typeof Choice>;

/** What an edit resolves. Its `base` is then Git's merge, with markers. */
export const Resolution = z.object({
  act: z.enum(['update', 'revert', 'cherry-pick']),
  /** The change that is reverted or cherry-picked. */
  change: z.int().nullable(),
  /** That change's commit. */
  commit: z.string().optional(),
  /** The commit that conflicts, where a review's commits are rebased one by one. */
  step: z.object({ number: z.int(), count: z.int(), title: z.string() }).nullable(),
  choices: z.array(Choice),
});
export type Resolution = z.infer<typeof Resolution>;

/** Where a merge has stopped at a conflict, and all that it takes to go on from there. */
export const Stop = Resolution.omit({ choices: true }).extend({
  branch: z.string(),
  /** The commit that the result will stand on. */
  floor: z.string(),
  /** The merge that conflicts. It applies to `onto` what `change` did since `base`. */
  sides: z.object({ base: z.string(), onto: z.string(), change: z.string() }),
  /** Git merges by the two histories, as `git merge` does, and not as `git cherry-pick` does. */
  byHistory: z.boolean(),
  /** For an update: the review's base at the start, and whether `floor` is its parent's commit. */
  update: z.object({ base: z.string(), isOnParent: z.boolean() }).nullable(),
  /** For a revert or a cherry-pick: its message, and a trailer for each author of what it copies. */
  copy: z
    .object({
      message: z.string(),
      credits: z.array(z.string()),
    })
    .nullable(),
});
export type Stop = z.infer<typeof Stop>;
