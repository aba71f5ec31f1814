import { z } from 'zod';
import { calls } from '../../../models/contracts/calls.ts';
import { UserFilter, type UserView } from '../../../models/contracts/people/users.ts';
import { blankable, commaListOf } from '../../../models/contracts/primitives.ts';
import { invalidField } from '../../core/errors.ts';
import { type Route, routeWith } from '../../http/route.ts';
import { FieldsQuery, picked } from '../shared/fields.ts';
import { native } from '../shared/native.ts';
import { swarmUser } from '../shared/shapes.ts';

/** Perforce's name for each field, and the one that v11 has. */
const FIELDS = {
  User: 'id',
  Type: 'type',
  Email: 'email',
  FullName: 'fullName',
  Update: 'update',
  Access: 'access',
  JobView: 'jobView',
  Password: 'password',
  AuthMethod: 'authMethod',
  Reviews: 'reviews',
} as const;

const Query = UserFilter.pick({ group: true }).extend({
  ...FieldsQuery.shape,
  users: blankable(commaListOf(z.string())),
});

function v9User(user: UserView): object {
  const whole = swarmUser(user);
  return Object.fromEntries(Object.entries(FIELDS).map(([name, key]) => [name, whole[key]]));
}

/** One client unfollows with a GET, so that gets the guards of a write. */
function unfollowRoute(method: 'POST' | 'GET'): Route {
  const name = 'POST /users/:id/unfollowall';
  const route = routeWith(name, calls[name], async (ctx, input, exchange) => {
    await native(name, ctx, input, exchange);
    return { isValid: true, messages: `${input.params.id} no longer follows any user or project.` };
  });
  return { ...route, method, writes: true };
}

export const userRoutes = [
  routeWith(
    'GET /users',
    { summary: 'List users', query: Query },
    async (ctx, { query }, exchange) => {
      const { users: ids, group, fields = Object.keys(FIELDS) } = query;
      const unknown = fields.find((field) => !Object.hasOwn(FIELDS, field));
      if (unknown !== undefined) throw invalidField('fields', `A user has no field ${unknown}.`);
      const { users } = await native('GET /users', ctx, { query: { ids, group } }, exchange);
      return picked(users.map(v9User), fields);
    },
  ),

  unfollowRoute('POST'),
  unfollowRoute('GET'),
];
