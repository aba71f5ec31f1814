import type { Group, GroupView } from '../../../../models/contracts/people/groups.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { createGroup, deleteGroup, editGroup } from './commands.ts';
import { listGroups, loadGroup, presentGroup } from './queries.ts';

const DEFAULT_PAGE = 100;

async function saved(ctx: Context, group: Group): Promise<{ groups: GroupView[] }> {
  return { groups: [presentGroup(await withFreshDirectory(ctx), group)] };
}

export const groupRoutes = [
  route('GET /groups', async (ctx, { query }) => {
    const groups = listGroups(ctx, { ...query, max: query.max ?? DEFAULT_PAGE });
    const usersOf = ({ id, users }: Group): string[] =>
      query.expand ? [...ctx.actor.directory.membersOf(id)] : users;
    return {
      groups: groups.map((group) => ({ ...presentGroup(ctx, group), users: usersOf(group) })),
      lastSeen: groups.at(-1)?.id ?? null,
    };
  }),

  route('GET /groups/:id', async (ctx, { params }) => ({
    groups: [presentGroup(ctx, loadGroup(ctx, params.id))],
  })),

  route('POST /groups', async (ctx, { body }) => saved(ctx, await createGroup(ctx, body))),

  route('PATCH /groups/:id', async (ctx, { params, body }) =>
    saved(ctx, await editGroup(ctx, params.id, body)),
  ),

  route('DELETE /groups/:id', async (ctx, { params }) => {
    await deleteGroup(ctx, params.id);
    return {};
  }),
];
