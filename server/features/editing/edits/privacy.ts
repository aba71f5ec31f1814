// An edit is as private as its review, and as a review of its files would be.

import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { privateAmong, withHolds } from '../../../../models/rules/people/privacy.ts';
import { projectsTouching } from '../../../../models/rules/people/projects.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { plainActor } from '../../../access/plain-actor.ts';
import { can } from '../../../access/policy.ts';
import type { Actor } from '../../../core/context.ts';

export function filesOfEdit(edit: EditRecord): string[] {
  const paths = edit.files.flatMap(({ path, original }) => [path, original?.path ?? path]);
  const chosen = edit.resolution?.choices.flatMap((choice) => choice.paths) ?? [];
  return [...paths, ...chosen].map((path) => toDepotFile(edit, path));
}

/** Removing a file from the edit lifts no hold, since the document still has its text. */
export function holdsAfter({ directory, id }: Actor, edit: EditRecord): Affected[] {
  const { holds = [], authors, revision } = edit;
  // Only authors count, or a project's member could hide someone's edit by opening it.
  const makers = revision === 0 ? [id] : authors;
  const touched = projectsTouching(directory, filesOfEdit(edit), makers);
  return withHolds(
    holds,
    privateAmong(directory, touched),
    holds[0]?.hold?.author ?? makers[0] ?? null,
  );
}

/** Whoever has typed in an edit can always see it, as an author can their review. */
export function seesOwnHolds(
  actor: Actor,
  edit: SharedEdit,
  holds: readonly Affected[] = [],
): boolean {
  const hasTyped = actor.id !== null && edit.authors.includes(actor.id);
  return can(actor, 'review.view', { depot: edit.depot, projects: hasTyped ? [] : holds });
}

/** Those of `users` who could not see work of the actor's that had these holds. */
function barredBy(actor: Actor, holds: readonly Affected[], users: readonly string[]): string[] {
  const { directory } = actor;
  const projects = holds.map(({ id, branches }) => ({ id, branches, hold: { author: actor.id } }));
  return users.filter(
    (id) => !can(plainActor(directory, id), 'review.view', { depot: null, projects }),
  );
}

/** Opening a private file must not add it to an edit that an outsider can read. */
export function mayJoinUnasked(actor: Actor, edit: EditRecord): boolean {
  const holds = holdsAfter(actor, { ...edit, revision: 0 });
  const readers = [...edit.authors, ...holds.flatMap(({ hold }) => hold?.author ?? [])];
  return seesOwnHolds(actor, edit, edit.holds) && barredBy(actor, holds, readers).length === 0;
}

/**
 * Those who would get a file that is to be added to the edit, and may not see it: whoever has the
 * edit open, and the author of its review, who sees whatever is saved to that.
 */
export function barredFrom(
  actor: Actor,
  edit: EditRecord,
  added: EditedFile,
  review: Review | null,
): string[] {
  const butFor = (holds: Affected[], known: readonly Affected[]): Affected[] =>
    holds.filter(({ id }) => known.every((one) => one.id !== id));
  const holds = butFor(
    holdsAfter(actor, { ...edit, files: [...edit.files, added] }),
    holdsAfter(actor, edit),
  );
  const author = review ? barredBy(actor, butFor(holds, review.projects), [review.author]) : [];
  return [...new Set([...barredBy(actor, holds, edit.people), ...author])];
}
