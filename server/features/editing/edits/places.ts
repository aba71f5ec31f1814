// An edit's target, and the paths that its files may have.
import type { EditedFile, NewEdit } from '../../../../models/contracts/editing/edits.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import {
  asDepotFile,
  type BranchRef,
  branchRoot,
  pathInBranch,
  toDepotFile,
} from '../../../../models/rules/repositories/depot-path.ts';
import { splitAtBranch } from '../../../../models/rules/repositories/path-scope.ts';
import { headVersion, isLanding, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField, NotFound } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import { headOfBranch, type OpenDepot, openDepot } from '../../repositories/index.ts';
import { loadReview } from '../../reviews/index.ts';

/** With the spellings that Windows and macOS take for the same folder. */
const GIT_FOLDER = /(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])/i;
const IGNORED_BY_MACOS = /[\u200C-\u200F\u202A-\u202E\u206A-\u206F\uFEFF]/g;

export const MAX_FILES = 100;

export interface FilePlace extends BranchRef {
  path: string;
}

/** What a save goes on top of: the head of a branch, or of a review. */
export interface Target {
  branch: string;
  commit: string;
  review: Review | null;
}

function checkPath(path: string): string {
  const names = path.split('/');
  if (names.includes('.') || names.includes('..')) {
    throw invalidField('path', 'Must not have "." or ".." as a name in it.');
  }
  if (names.includes('') || path.includes('\0')) throw invalidField('path', 'Must name a file.');
  if (GIT_FOLDER.test(path.replace(IGNORED_BY_MACOS, ''))) {
    throw invalidField('path', 'Must not have ".git" as a name in it.');
  }
  return path;
}

/** Reads a depot path, with or without its leading `//`. */
export async function findPlace(ctx: Context, depotFile: string): Promise<FilePlace> {
  const [name = '', ...names] = checkPath(depotFile.replace(/^\/+/, '')).split('/');
  const { info, depot } = await openDepot(ctx, name);
  const place = splitAtBranch(names, (await depot.branches()).keys());
  if (!place) throw new NotFound(`No branch of the depot ${name} holds ${names.join('/')}.`);
  return { depot: info.name, branch: place.branch, path: checkPath(place.path) };
}

/** Where a new edit begins. In a review, a path from the repository's root tells that too. */
export async function findFirstPlace(ctx: Context, { path, review }: NewEdit): Promise<FilePlace> {
  if (!review) return findPlace(ctx, path);
  return findPlace(ctx, asDepotFile(await loadReview(ctx, review), path, { mayLackSlashes: true }));
}

/** Reads a depot path, or a path from the root of the branch. */
export function pathWithin(place: BranchRef, given: string): string {
  const path = pathInBranch(place, asDepotFile(place, given));
  if (path === null) throw invalidField('path', `Must lie in ${branchRoot(place)}.`);
  return checkPath(path);
}

/** The name of a new text in an edit's document. */
export function keyFor(edit: BranchRef & { keys: readonly string[] }, path: string): string {
  const depotFile = toDepotFile(edit, path);
  // No path ends in a slash, so this cannot be the name of another file.
  return edit.keys.includes(depotFile) ? `${depotFile}/${edit.keys.length}/` : depotFile;
}

export async function findTarget(
  ctx: Context,
  open: OpenDepot,
  { branch, review: id }: { branch: string; review: number | null },
): Promise<Target> {
  if (id === null) return { branch, commit: await headOfBranch(open, branch), review: null };
  const review = await loadReview(ctx, id);
  if (review.depot !== open.info.name || review.branch !== branch) {
    throw invalidField('path', `Review ${id} is about ${branchRoot(review)}.`);
  }
  if (!review.pending) throw new Conflict(`Review ${id} is already committed.`);
  if (isLanding(review)) throw new Conflict(`Review ${id} is being committed.`);
  if (tabOf(review) === 'closed') {
    throw new Conflict(`Review ${id} is ${review.state}. Reopen it first.`);
  }
  return { branch, commit: headVersion(review).commit, review };
}

/** Refuses a new or renamed file whose place is taken. Git would replace what is there. */
export async function checkRoomFor(
  depot: Depot,
  commit: string,
  files: readonly EditedFile[],
  { key, path }: EditedFile,
): Promise<void> {
  const taken = (why: string): Error => new Conflict(`There cannot be a file ${path}: ${why}.`);
  const names = path.split('/');
  const ownAndAbove = names.map((_, index) => names.slice(0, index + 1).join('/'));
  const others = files.filter((file) => file.key !== key && !file.deleted);
  const other = others.find(
    (file) => ownAndAbove.includes(file.path) || file.path.startsWith(`${path}/`),
  );
  if (other) throw taken(`this edit has ${other.path}`);

  // The edit's own files that have not moved were checked above.
  const own = new Set(files.map(({ original }) => original?.path));
  for (const place of ownAndAbove) {
    if (!own.has(place) && (await depot.fileAt(commit, place))) {
      throw taken(place === path ? 'there is one already' : `${place} is a file`);
    }
    if (!(await depot.isFolder(commit, place))) return;
  }
  throw taken('that is a folder');
}
