import { z } from 'zod';
import { blankable, commaListOf } from '../../../models/contracts/primitives.ts';
import type { Route } from '../../http/route.ts';

export const FieldsQuery = z.object({ fields: blankable(commaListOf(z.string())) });

/** The keys of a reply that hold entities. The others, such as those for paging, stay whole. */
const ENTITIES =
  /^(activity|(review|comment|project|group|user|workflow|testdefinition|testrun|change|file)s?)$/;

/** Keeps the named keys of an entity, or of each in a list. */
export function picked(value: unknown, fields: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((entity) => picked(entity, fields));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).filter(([key]) => fields.includes(key)));
}

/** Lets the caller of a GET choose the keys of its entities, with `fields`. */
export function withFields(route: Route): Route {
  if (route.method !== 'GET') return route;
  const query = (route.contract.query ?? z.object({})).extend(FieldsQuery.shape);
  return {
    ...route,
    contract: { ...route.contract, query },
    async handle(ctx, input, exchange): Promise<unknown> {
      const { fields } = (input as { query: z.infer<typeof FieldsQuery> }).query;
      const reply = await route.handle(ctx, input, exchange);
      if (!fields || reply?.constructor !== Object) return reply;
      const parts = Object.entries(reply);
      return Object.fromEntries(
        parts.map(([key, part]) => [key, ENTITIES.test(key) ? picked(part, fields) : part]),
      );
    },
  };
}
