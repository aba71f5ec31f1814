// `/api/v10` and `/api/v11` are Waggle's own API. This adds what only Swarm's clients use.
import type { Route } from '../../http/route.ts';
import { withFields } from '../shared/fields.ts';
import { withAdditions } from './additions.ts';
import { fileRoutes } from './files.ts';
import { reviewRoutes } from './reviews.ts';
import { searchRoute } from './search.ts';

export function forSwarmClients(own: readonly Route[]): Route[] {
  const routes = [...reviewRoutes, ...fileRoutes, searchRoute, ...own.map(withAdditions)];
  return routes.map(withFields);
}
