import { z } from 'zod';
import { calls } from '../../../models/contracts/calls.ts';
import { Followed } from '../../../models/contracts/people/follows.ts';
import { GroupFilter, type GroupView } from '../../../models/contracts/people/groups.ts';
import { Email } from '../../../models/contracts/people/users.ts';
import { blankable, commaListOf, Id } from '../../../models/contracts/primitives.ts';
import { basePath } from '../../core/address.ts';
import { listGroups, listUsers, presentGroup, setFollowing } from '../../features/people/index.ts';
import { avatarAddress } from '../../features/reviews/index.ts';
import { besidePage, type Route, routeWith } from '../../http/route.ts';
import { withFields } from '../shared/fields.ts';
import { swarmGroup } from '../shared/groups.ts';
import { native } from '../shared/native.ts';

type SortValue = string | number | boolean;

const SORT_VALUES = new Map<string, (group: GroupView) => SortValue>([
  ['Group', ({ id }) => id],
  ['name', ({ name }) => name.toLowerCase()],
  ['memberCount', ({ memberCount }) => memberCount],
  ['isMember', ({ isMember }) => isMember],
  ['isInGroup', ({ isInGroup }) => isInGroup],
  ['isEmailEnabled', ({ emailFlags }) => emailFlags.reviews || emailFlags.commits],
]);

const SortKey = z.enum([...SORT_VALUES.keys()].flatMap((key) => [key, `-${key}`]));

/** Compares groups by each key in turn. A leading minus reverses that key's order. */
function byKeys(keys: readonly string[]): (one: GroupView, other: GroupView) => number {
  return (one, other) => {
    for (const key of keys) {
      const [a = '', b = ''] = [one, other].map((group) =>
        SORT_VALUES.get(key.replace('-', ''))?.(group),
      );
      if (a !== b) return a < b === key.startsWith('-') ? 1 : -1;
    }
    return 0;
  };
}

function pageOf<Row extends { id: string }>(rows: Row[], after?: string, max?: number): Row[] {
  return rows.slice(rows.findIndex(({ id }) => id === after) + 1).slice(0, max);
}

const projectsRoute = routeWith(
  'GET /projects',
  {
    summary: 'List projects',
    query: calls['GET /projects'].query.extend({
      maximum: blankable(Id),
      after: blankable(z.string()),
    }),
  },
  async (ctx, { query }, exchange) => {
    const all = await native('GET /projects', ctx, { query }, exchange);
    const projects = pageOf(all.projects, query.after, query.maximum);
    return { projects, lastSeen: projects.at(-1)?.id ?? null };
  },
);

const groupsRoute = routeWith(
  'GET /groups',
  { summary: 'List groups', query: GroupFilter.extend({ sort: blankable(commaListOf(SortKey)) }) },
  async (ctx, { query: { after, max, sort = [], ...filter } }) => {
    const all = listGroups(ctx, filter).map((group) => presentGroup(ctx, group));
    const page = pageOf(all.sort(byKeys(sort)), after, max);
    const owners = await listUsers(ctx, { ids: page.flatMap((group) => group.owners) });
    const avatars = new Map(owners.map((owner) => [owner.id, avatarAddress(ctx, owner)]));
    const groups = page.map((group) => {
      const { memberCount, isMember, isInGroup } = group;
      const shown = swarmGroup(group);
      const ownerAvatars = group.owners.map((id) => avatars.get(id) ?? null);
      return { ...shown, ...shown.config, memberCount, isMember, isInGroup, ownerAvatars };
    });
    return { groups, lastSeen: page.at(-1)?.id ?? null };
  },
);

/** A picker asks with `fields` alone. */
function listRoutes(route: Route): Route[] {
  const picking = withFields(route);
  return [besidePage(picking), besidePage(picking, ({ query }) => query.fields !== undefined)];
}

function followRoute(verb: 'follow' | 'unfollow'): Route {
  const contract = { summary: 'Start or stop following', params: Followed };
  return routeWith(`POST /${verb}/:type/:id`, contract, async (ctx, { params }) => ({
    isValid: true,
    followers: await setFollowing(ctx, params, verb === 'follow'),
  }));
}

function deleteRoute(kind: 'projects' | 'groups'): Route {
  const name = `DELETE /${kind}/:id` as const;
  return routeWith(`POST /${kind}/delete/:id`, calls[name], async (ctx, input, exchange) => {
    await native(name, ctx, input, exchange);
    return { isValid: true, id: input.params.id, redirect: `${basePath(ctx.app.settings)}/` };
  });
}

export const teamRoutes = [
  ...listRoutes(projectsRoute),
  ...listRoutes(groupsRoute),
  followRoute('follow'),
  followRoute('unfollow'),
  deleteRoute('projects'),
  deleteRoute('groups'),

  routeWith(
    'POST /validate/emailAddress',
    { summary: 'Check a mail address', body: z.object({ emailAddress: z.string().default('') }) },
    async (_ctx, { body }) => ({ valid: Email.safeParse(body.emailAddress).success }),
  ),
];
