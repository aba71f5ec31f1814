import type { Filter } from 'mongodb';
import {
  type Activity,
  type ActivityFilter,
  type ActivityPage,
  ActivityType,
  type ActivityView,
} from '../../../../models/contracts/feeds/activity.ts';
import { BY_STREAM, BY_TYPE } from '../../../../models/db/schemas/feeds.ts';
import type { Hint } from '../../../../models/db/table.ts';
import { jobId } from '../../../../models/rules/jobs/jobs.ts';
import { MAX_PAGE } from '../../../../models/rules/rooms.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { knowsProject, presentProjects, visibleTo } from '../../../access/visibility.ts';
import type { Actor, Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { loadJob } from '../../jobs/index.ts';
import { loadGroup, loadProject, loadUser } from '../../people/index.ts';
import { loadReview } from '../../reviews/index.ts';

const DEFAULT_PAGE = 100;

/** `isOfType` for reviews, among the items of the types `review` and `change`. */
const OF_REVIEWS = { $or: [{ type: 'review' as const }, { 'details.review': { $gt: 0 } }] };

type StreamOwner = { id: string | number };

async function jobNamed(ctx: Context, id: string): Promise<StreamOwner> {
  const { number } = await loadJob(ctx, Number(/^job(\d{1,15})$/.exec(id)?.[1] ?? 0));
  return { id: jobId(number) };
}

/** A personal feed is private, since it reveals what its owner follows and is a member of. */
function loadFeedOwner(ctx: Context, id: string): Promise<StreamOwner> {
  authorize(ctx.actor, 'activity.viewPersonal', { user: id });
  return loadUser(ctx, id);
}

/** What each kind of stream is about. */
const STREAM_OWNERS = new Map<
  string,
  (ctx: Context, id: string) => StreamOwner | Promise<StreamOwner>
>([
  ['review', (ctx, id) => loadReview(ctx, /^\d{1,15}$/.test(id) ? Number(id) : 0)],
  ['user', loadUser],
  ['job', jobNamed],
  ['personal', loadFeedOwner],
  ['project', loadProject],
  ['group', loadGroup],
]);

/** Refuses a stream that does not exist, or that the actor may not see. */
export async function checkStream(ctx: Context, stream: string): Promise<void> {
  authorize(ctx.actor, 'site.view');
  if (stream === 'global') return;

  const [, kind = '', id = ''] = /^([a-z]+)-(.+)$/.exec(stream) ?? [];
  const owner = await STREAM_OWNERS.get(kind)?.(ctx, id);
  // Events use the exact id, so a stream that is spelled another way would never get any.
  if (!owner || String(owner.id) !== id) throw new NotFound(`There is no stream ${stream}.`);
}

export function presentActivity(viewer: Actor, activity: Activity): ActivityView {
  // An item stays in the stream of a project that its review has left.
  const isHidden = (stream: string): boolean =>
    stream.startsWith('project-') && !knowsProject(viewer, stream.slice('project-'.length));
  const hasHidden =
    activity.streams.some(isHidden) ||
    activity.projects.some(({ id }) => !knowsProject(viewer, id));
  // The personal streams would reveal who is in a hidden project.
  const revealsProject = (stream: string): boolean =>
    stream.startsWith('personal-') || isHidden(stream);
  return {
    ...activity,
    projects: presentProjects(viewer, activity.projects),
    streams: activity.streams.filter((stream) => !hasHidden || !revealsProject(stream)),
  };
}

/** Programs may report to streams of their own, which are about nothing that could be hidden. */
export function isBuiltInStream(stream: string): boolean {
  return STREAM_OWNERS.has(stream.split('-')[0] ?? '');
}

export interface ActivitySearch extends ActivityFilter {
  /** An activity type. It also matches what programs have reported under that name. */
  kind?: string;
  /** The stream need not be a built-in one. */
  anyStream?: boolean;
}

interface Selection {
  query: Filter<Activity>;
  hint: Hint;
}

/** The index separates types, so that a rare one is found at once. Several types are merged. */
export function inStream(stream: string, types = ActivityType.options): Selection {
  const ofTypes = { type: { $in: types } };
  if (stream === 'global') return { query: ofTypes, hint: BY_TYPE };
  return { query: { streams: stream, ...ofTypes }, hint: BY_STREAM };
}

async function selection(ctx: Context, search: ActivitySearch): Promise<Selection> {
  await awaitProjections(ctx);
  const { type, kind, change, followed, anyStream } = search;
  const stream = followed ? `personal-${signedIn(ctx.actor)}` : (search.stream ?? 'global');
  await checkStream(ctx, anyStream && !isBuiltInStream(stream) ? 'global' : stream);
  const wanted = type === 'review' ? [type, 'change'] : type && [type];
  const types = ActivityType.options.filter(
    (one) => (wanted?.includes(one) ?? true) && (!kind || one === kind || one === 'report'),
  );
  const { query, hint } = inStream(stream, types);
  const ofKind = { $or: [{ type: kind }, { type: 'report', 'details.kind': kind }] };
  return {
    query: {
      ...query,
      ...visibleTo(ctx.actor),
      ...(kind && { $and: [ofKind as Filter<Activity>] }),
      ...(type === 'review' && OF_REVIEWS),
      ...(change && { change }),
    },
    hint: change ? { change: 1 } : hint,
  };
}

export async function countActivity(ctx: Context, search: ActivitySearch): Promise<number> {
  const { query, hint } = await selection(ctx, search);
  return ctx.db.activity.count(query, { hint });
}

/** Newest first. */
export async function listActivity(ctx: Context, search: ActivitySearch): Promise<ActivityPage> {
  const { after, max = DEFAULT_PAGE } = search;
  const { query, hint } = await selection(ctx, search);
  const items = await ctx.db.activity.find(
    { ...query, ...(after && { id: { $lt: after } }) },
    { hint, sort: { id: -1 }, limit: Math.min(max, MAX_PAGE) },
  );
  return {
    activity: items.map((item) => presentActivity(ctx.actor, item)),
    lastSeen: items.at(-1)?.id ?? null,
  };
}
