import type { Affected } from '../../../models/contracts/people/projects.ts';
import type { Actor } from '../../core/context.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { type InDepot, reads, writes } from './depots.ts';
import { isAdmin, isSuper, mayAct, mayBrowse, right } from './right.ts';
import { isInsider, seesProject } from './teams.ts';

/** A review or an item of activity. */
export interface AccessScope {
  depot: string | null;
  projects: readonly Affected[];
}

interface Authored extends InDepot {
  author: string;
}

/** A comment on a job is in no depot. */
type MaybeInDepot = Pick<AccessScope, 'depot'>;

interface Written extends MaybeInDepot {
  user: string;
}

function passesProject(actor: Actor, { id, hold, released }: Affected): boolean {
  if (released || (hold && hold.author !== null && hold.author === actor.id)) return true;
  // A project that is newer than the actor's directory may be private.
  const project = actor.directory.projects.get(id);
  if (!project) return actor.role === 'super';
  return hold ? isInsider(actor, project) : seesProject(actor, project);
}

/** The actor must be able to read the depot, and get past every private project. */
function sees(actor: Actor, { depot, projects }: AccessScope): boolean {
  const readsDepot = depot === null ? mayBrowse(actor) : reads(actor, { depot });
  return readsDepot && projects.every((entry) => passesProject(actor, entry));
}

export function takesPart(actor: Actor, { depot }: MaybeInDepot): boolean {
  return mayAct(actor) && sees(actor, { depot, projects: [] });
}

function manages(actor: Actor, { author }: Authored): boolean {
  return actor.id === author || isAdmin(actor);
}

function managesFiles(actor: Actor, review: Authored): boolean {
  return manages(actor, review) && writes(actor, review);
}

function wrote(actor: Actor, { user }: Written): boolean {
  return actor.id === user;
}

// Loading a review checks 'review.view', so the other rights assume it.
export const reviewRights = {
  'review.view': right('see this review', sees),
  'activity.view': right('see this activity', sees),
  'activity.viewPersonal': right(
    "read someone else's personal feed",
    (actor, { user }: { user: string }) => actor.id === user || isAdmin(actor),
  ),
  'activity.report': right('report activity', takesPart),
  'activity.reportAsOther': right('report activity as someone else', isAdmin),
  'review.request': right('request a review', writes),
  'review.vote': right('vote', takesPart),
  'review.move': right('change the state of a review', takesPart),
  'review.join': right('take part in a review', takesPart),
  'review.describe': right(
    "reword someone else's review. Its author and administrators may",
    manages,
  ),
  'review.update': right('update reviews in this depot', writes),
  'review.addChange': right(
    "add a change to someone else's review. Its author and administrators may, if they write to its depot",
    managesFiles,
  ),
  'review.dismissObjection': right('dismiss an objection. An administrator may', isAdmin),
  'testRun.stop': right(
    "stop a test of someone else's review. Its author and administrators may",
    manages,
  ),
  'review.editReviewers': right(
    "edit the reviewers of someone else's review. Its author and administrators may",
    manages,
  ),
  'review.editAuthor': right(
    "change the author of someone else's review. Its author and administrators may",
    (actor, review: Authored, { reviews }: Settings) =>
      reviews.allow_author_change ? takesPart(actor, review) : manages(actor, review),
  ),
  'review.retarget': right(
    "change the target branch of someone else's review. Its author and administrators may",
    managesFiles,
  ),
  'review.editTour': right(
    "write the tour of someone else's review. Its author and administrators may",
    manages,
  ),
  'review.askNow': right(
    "call the reviewers of someone else's review. Its author and administrators may",
    manages,
  ),
  'review.setDraft': right(
    "decide whether someone else's review is ready. Its author and administrators may",
    manages,
  ),
  'review.obliterate': right(
    'obliterate this review',
    (actor, review: Authored, { reviews }: Settings) =>
      reviews.allow_author_obliterate ? manages(actor, review) : isAdmin(actor),
  ),
  'change.discard': right(
    "discard someone else's change. Whoever shelved it and administrators may",
    managesFiles,
  ),
  'review.cleanUp': right('clean up a review', isSuper),
  'comment.add': right('comment', takesPart),
  'comment.update': right('like, mark, flag or archive comments', takesPart),
  'comment.edit': right("edit someone else's comment", wrote),
  'comment.delete': right("delete someone else's comment", wrote),
  'comment.redact': right('redact comments', (actor, _comment: Written) => isAdmin(actor)),
  'suggestion.apply': right(
    "apply suggestions to someone else's review",
    (actor, { author }: Authored) => actor.id === author,
  ),
};
