import { z } from 'zod';
import { calls } from '../../../models/contracts/calls.ts';
import { GroupEdit, type GroupView } from '../../../models/contracts/people/groups.ts';
import { Names } from '../../../models/contracts/people/principals.ts';
import { Label } from '../../../models/contracts/primitives.ts';
import { loadGroup } from '../../features/people/index.ts';
import { routeWith } from '../../http/route.ts';
import { swarmGroup } from '../shared/groups.ts';
import { native, only } from '../shared/native.ts';

const Edit = z.object({
  Users: Names.optional(),
  Owners: Names.optional(),
  Subgroups: Names.optional(),
  config: GroupEdit.omit({ users: true, owners: true, subgroups: true }).optional(),
});

function translated({ Users, Owners, Subgroups, config }: z.infer<typeof Edit>): GroupEdit {
  return { ...config, users: Users, owners: Owners, subgroups: Subgroups };
}

function one({ groups }: { groups: GroupView[] }): object {
  return { group: swarmGroup(only(groups)) };
}

export const groupRoutes = [
  routeWith('GET /groups', calls['GET /groups'], async (ctx, input, exchange) => {
    const { groups, lastSeen } = await native('GET /groups', ctx, input, exchange);
    return { groups: groups.map(swarmGroup), lastSeen };
  }),

  routeWith('GET /groups/:id', calls['GET /groups/:id'], async (ctx, input, exchange) =>
    one(await native('GET /groups/:id', ctx, input, exchange)),
  ),

  routeWith(
    'POST /groups',
    { summary: 'Create a group', body: Edit.extend({ Group: Label }) },
    async (ctx, { body }, exchange) => {
      const group = { ...translated(body), id: body.Group, name: body.config?.name ?? body.Group };
      return one(await native('POST /groups', ctx, { body: group }, exchange));
    },
  ),

  routeWith(
    'PATCH /groups/:id',
    { ...calls['PATCH /groups/:id'], body: Edit },
    async (ctx, { params, body }, exchange) =>
      one(await native('PATCH /groups/:id', ctx, { params, body: translated(body) }, exchange)),
  ),

  routeWith('DELETE /groups/:id', calls['DELETE /groups/:id'], async (ctx, input, exchange) => {
    const { id } = loadGroup(ctx, input.params.id);
    await native('DELETE /groups/:id', ctx, input, exchange);
    return { id };
  }),
];
