// Activity follows from events, so no command has to remember it.

import type { EventData } from '../../../../models/contracts/events.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import { type Transaction, unrestricted } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { findSubmitted, ownerOf } from '../../repositories/index.ts';
import { loadReview } from '../../reviews/index.ts';
import {
  type ActivityContent,
  addressedTo,
  asBypass,
  bypassedReviewItem,
  callOffItem,
  commentItem,
  commentUpdateItem,
  commitItem,
  explainedMoveItem,
  jobItem,
  projectItem,
  reviewItem,
  reviewUpdateItem,
  workflowItems,
} from './describe.ts';
import { jobAddressees } from './job-addressees.ts';
import { logActivity } from './log.ts';

type Described = ActivityContent | null | undefined;
type Describe<Data> = (data: Data, tx: Transaction) => Described[] | Promise<Described[]>;
type Projection<Data> = (tx: Transaction, data: Data) => Promise<void>;

/** A comment on a change knows only its number. */
async function withCommit({ db }: Transaction, content: ActivityContent): Promise<ActivityContent> {
  const { type, topic, change, details } = content;
  if (type !== 'comment' || change === null || !topic.startsWith('changes/')) return content;
  const commit = (await db.changes.findOne({ id: change }))?.commit;
  return { ...content, details: { ...details, commit } };
}

/** Logs the items that `describe` makes of an event, whether or not a person caused it. */
function always<Data>(describe: Describe<Data>): Projection<Data> {
  return async (acting, data) => {
    const user = acting.actor.id ?? '';
    if (acting.app.settings.activity.ignored_users.includes(user)) return;
    // An act can hide its subject from its own actor.
    const tx = unrestricted(acting);
    for (const content of await describe(data, tx)) {
      if (content) await logActivity(tx, user, await withCommit(tx, content));
    }
  };
}

/** The same, but what the server does by itself, such as an import, is not logged. */
function byPeople<Data>(describe: Describe<Data>): Projection<Data> {
  const project = always(describe);
  return async (tx, data) => {
    if (tx.actor.id !== null) await project(tx, data);
  };
}

/** The project can be brand new, so its streams need the directory as this transaction sees it. */
function ofProject(action: 'created' | 'updated'): Projection<EventData<'project.added'>> {
  const project = byPeople<EventData<'project.added'>>((data) => [
    projectItem(data.project, action),
  ]);
  return async (tx, data) => project(await withFreshDirectory(tx), data);
}

async function describeSubmitted(
  { branch, count, changes }: EventData<'changes.submitted'>,
  tx: Transaction,
): Promise<ActivityContent[]> {
  // A push of more changes than the event lists would flood the streams, so it is one item.
  const isFlood = count > changes.length;
  const items: ActivityContent[] = [];
  for (const change of isFlood ? changes.slice(-1) : changes) {
    const owner = isFlood ? null : await ownerOf(tx, change);
    const behalfOf = owner === tx.actor.id ? null : owner;
    items.push(commitItem(change, { branch, count: isFlood ? count : 1, behalfOf }));
  }
  return items;
}

/** A server's only person has nobody to tell. */
async function describeBypass(
  { depot, branch, from, to, reason }: EventData<'rules.bypassed'>,
  tx: Transaction,
): Promise<ActivityContent[]> {
  const change = await findSubmitted(tx, depot, to ?? from ?? '');
  if (!change || tx.actor.directory.onlyPerson) return [];
  const item = commitItem({ ...change, projects: [] }, { branch, count: 1, behalfOf: null });
  return [{ ...asBypass(item, reason), details: { branch, commit: change.commit } }];
}

export const activityProjection: Reactions = {
  'review.added': byPeople(({ review }) => [
    reviewItem(review, review.draft ? 'drafted' : 'requested'),
  ]),
  'review.updated': always(({ review, cause, calledOff }) => [
    reviewUpdateItem(review, cause),
    calledOff && callOffItem(review, calledOff),
    cause.kind === 'committed' ? bypassedReviewItem(review) : null,
  ]),
  'comment.added': byPeople(async ({ comment, quiet }, tx) => {
    const moved = quiet && comment.context.review;
    return [moved ? explainedMoveItem(await loadReview(tx, moved), comment) : commentItem(comment)];
  }),
  'comment.updated': byPeople(({ comment, cause }) => [commentUpdateItem(comment, cause)]),
  'changes.submitted': always(describeSubmitted),
  'rules.bypassed': byPeople(describeBypass),
  'job.added': byPeople(async ({ job }, tx) => [
    addressedTo(jobItem(job, 'created'), await jobAddressees(tx, {}, job.values)),
  ]),
  'job.updated': byPeople(async ({ job, previous }, tx) => [
    addressedTo(jobItem(job, 'modified'), await jobAddressees(tx, previous, job.values)),
  ]),
  'project.added': ofProject('created'),
  'project.updated': ofProject('updated'),
  'workflow.added': byPeople(({ workflow }) => workflowItems(workflow, 'created')),
  'workflow.updated': byPeople(({ workflow }) => workflowItems(workflow, 'updated')),
  'workflow.removed': byPeople(({ workflow }) => workflowItems(workflow, 'deleted')),
};
