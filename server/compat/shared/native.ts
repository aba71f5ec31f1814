import type { CallInput, CallName, CallReply } from '../../../models/contracts/calls.ts';
import { testRunRoutes, workflowRoutes } from '../../features/automation/index.ts';
import {
  followRoutes,
  groupRoutes,
  projectRoutes,
  siteRoutes,
  userRoutes,
} from '../../features/people/index.ts';
import { dashboardRoutes, reviewRoutes } from '../../features/reviews/index.ts';
import type { Context, Exchange, Route } from '../../http/route.ts';

export function nameOf({ method, path }: Route): string {
  return `${method} ${path}`;
}

const ROUTES = new Map(
  [
    dashboardRoutes,
    followRoutes,
    groupRoutes,
    projectRoutes,
    reviewRoutes,
    siteRoutes,
    testRunRoutes,
    userRoutes,
    workflowRoutes,
  ]
    .flat()
    .map((route) => [nameOf(route), route]),
);

/** Calls one of Waggle's own routes, so that a compatibility route cannot drift from it. */
export async function native<Name extends CallName>(
  name: Name,
  ctx: Context,
  input: CallInput<Name>,
  exchange: Exchange,
): Promise<CallReply<Name>> {
  const route = ROUTES.get(name);
  if (!route) throw new Error(`The call ${name} is not among those that are translated.`);
  return (await route.handle(ctx, input as never, exchange)) as CallReply<Name>;
}

/** Waggle's own calls give one entity as a list of one. */
export function only<Entity>([entity]: readonly Entity[]): Entity {
  if (entity === undefined) throw new Error('A reply that must hold an entity holds none.');
  return entity;
}
