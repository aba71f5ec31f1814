// What a handover would do. The preview shows this plan, and the handover carries it out.
import { isDeepStrictEqual } from 'node:util';
import type { TestDefinition } from '../../../../models/contracts/automation/test-definitions.ts';
import type { Workflow } from '../../../../models/contracts/automation/workflows.ts';
import type { Group } from '../../../../models/contracts/people/groups.ts';
import type {
  HandoverItem,
  HandoverPreview,
} from '../../../../models/contracts/people/handover.ts';
import type { Project } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import type { DepotAccess } from '../../../../models/rules/people/directory.ts';
import { groupsIn } from '../../../../models/rules/people/principals.ts';
import {
  bindingProjects,
  insidersOf,
  projectsIn,
} from '../../../../models/rules/people/projects.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import {
  dependsOn,
  type Handover,
  handOverOwned,
  handOverProject,
  losesReviewer,
} from '../../../../models/rules/reviews/handover.ts';
import { plainActor } from '../../../access/plain-actor.ts';
import { can } from '../../../access/policy.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import { openReviews, standardsFor } from '../../reviews/index.ts';

/** The entities that change, as they will be after the handover. */
export interface HandoverPlan {
  preview: HandoverPreview;
  projects: Map<string, Project>;
  depots: Map<string, DepotAccess>;
  groups: Group[];
  workflows: Workflow[];
  tests: TestDefinition[];
  reviews: number[];
}

interface Planning {
  ctx: Context;
  handover: Handover;
  plan: HandoverPlan;
}

type Kind = HandoverItem['kind'];
type Named = { id: string | number; name: string };

function itemOf(kind: Kind, thing: Named | null): HandoverItem {
  return { kind, id: thing && String(thing.id), name: thing?.name ?? null };
}

/**
 * Adds an entity to the preview, and returns whether it moves. One that stays is named only if the
 * actor may see it.
 */
function decide(
  { plan }: Planning,
  kind: Kind,
  thing: Named,
  { moves, isVisible }: { moves: boolean; isVisible: boolean },
): boolean {
  if (moves) plan.preview.moves.push(itemOf(kind, thing));
  else plan.preview.stays.push({ ...itemOf(kind, isVisible ? thing : null), reason: 'needsSuper' });
  return moves;
}

/**
 * Moves only what the actor may edit, since the owner of a test definition can read its secrets.
 */
async function planAutomation(planning: Planning): Promise<void> {
  const { ctx, handover, plan } = planning;
  const { actor, db } = ctx;
  const owned = { owners: handover.from };
  for (const one of await db.workflows.find(unindexed(owned))) {
    const rights = {
      moves: can(actor, 'workflow.edit', one),
      isVisible: can(actor, 'workflow.view', one),
    };
    if (decide(planning, 'workflow', one, rights))
      plan.workflows.push(handOverOwned(one, handover));
  }
  for (const one of await db.testDefinitions.find(unindexed(owned))) {
    const rights = {
      moves: can(actor, 'testDefinition.edit', one),
      isVisible: can(actor, 'testDefinition.view', one),
    };
    if (decide(planning, 'test', one, rights)) plan.tests.push(handOverOwned(one, handover));
  }
}

function opensHiddenProject({ actor }: Context, { id }: Group): boolean {
  const { directory } = actor;
  return directory.liveProjects
    .filter((project) => !can(actor, 'project.view', project))
    .some((project) => directory.withSubgroups(groupsIn(insidersOf(project))).has(id));
}

function planGroups(planning: Planning): void {
  const { ctx, handover, plan } = planning;
  for (const group of ctx.actor.directory.groups.values()) {
    if (!group.owners.includes(handover.from)) continue;
    // Owning a group is a way into its private projects too.
    const moves = can(ctx.actor, 'group.edit', group) || !opensHiddenProject(ctx, group);
    if (decide(planning, 'group', group, { moves, isVisible: true }))
      plan.groups.push(handOverOwned(group, handover));
  }
}

function successorSees({ ctx, handover, plan }: Planning, project: Project): boolean {
  return can(
    plainActor(ctx.actor.directory, handover.to),
    'project.view',
    plan.projects.get(project.id) ?? project,
  );
}

function admitToProject({ handover, plan }: Planning, project: Project): void {
  const planned = plan.projects.get(project.id) ?? project;
  plan.projects.set(project.id, { ...planned, members: [...planned.members, handover.to] });
  plan.preview.grants.push(itemOf('project', project));
}

function planProjects(planning: Planning): void {
  const { ctx, handover, plan } = planning;
  for (const current of ctx.actor.directory.liveProjects) {
    const project = handOverProject(current, handover);
    if (isDeepStrictEqual(project, current)) continue;
    // Only projects that the actor sees, or a handover to oneself would open a private one.
    const isVisible = can(ctx.actor, 'project.view', current);
    if (!decide(planning, 'project', current, { moves: isVisible, isVisible })) continue;
    plan.projects.set(project.id, project);
    if (!successorSees(planning, project)) admitToProject(planning, project);
  }
}

/**
 * Gives the successor access to the review's depot: write access, if the leaver wrote the review.
 */
function admitToDepot({ ctx, handover: { from, to }, plan }: Planning, review: Review): void {
  const access = plan.depots.get(review.depot) ?? ctx.actor.directory.depots.get(review.depot);
  const needsWrite =
    review.author === from && can(plainActor(ctx.actor.directory, from), 'depot.write', review);
  if (
    !access ||
    can(plainActor(ctx.actor.directory, to), needsWrite ? 'depot.write' : 'depot.read', review)
  )
    return;

  const { name, readers, writers } = access;
  const withSuccessor = (ids: string[] | null): string[] | null =>
    ids && [...new Set([...ids, to])];
  if (!plan.depots.has(name)) plan.preview.grants.push(itemOf('depot', { id: name, name }));
  plan.depots.set(name, {
    ...access,
    readers: withSuccessor(readers),
    writers: needsWrite ? withSuccessor(writers) : writers,
  });
}

/** Whether the leaver has a part in it through a project that the actor may not see. */
function involvesHiddenProject({ ctx: { actor }, handover }: Planning, review: Review): boolean {
  return projectsIn(actor.directory, bindingProjects(review))
    .filter((project) => !can(actor, 'project.view', project))
    .some((project) => actor.directory.includes(insidersOf(project), handover.from));
}

function planReview(planning: Planning, review: Review): void {
  const { ctx, handover, plan } = planning;
  const { actor } = ctx;
  const isVisible = can(actor, 'review.view', review);
  const item = itemOf(
    'review',
    isVisible ? { id: review.id, name: splitDescription(review.description).title } : null,
  );
  if (!isVisible || involvesHiddenProject(planning, review)) {
    plan.preview.stays.push({ ...item, reason: 'needsSuper' });
    return;
  }

  const projects = review.projects.flatMap(({ id }) => actor.directory.projects.get(id) ?? []);
  if (projects.length > 0 && !projects.some((project) => successorSees(planning, project))) {
    const open = projects.filter((one) => !one.deleted && can(actor, 'project.view', one));
    const door =
      open.find((one) => actor.directory.includes(insidersOf(one), handover.from)) ?? open[0];
    if (!door) {
      plan.preview.stays.push({ ...item, reason: 'noAccess' });
      return;
    }
    admitToProject(planning, door);
  }
  admitToDepot(planning, review);
  plan.reviews.push(review.id);
  plan.preview.moves.push({
    ...item,
    ...(losesReviewer(review, handover) && { losesReviewer: true }),
  });
}

/** All the open reviews that a handover concerns, also those that the actor may not see. */
export async function reviewsDependingOn(ctx: Context, leaver: string): Promise<Review[]> {
  const system = unrestricted(ctx);
  const standards = standardsFor(system);
  const reviews: Review[] = [];
  for await (const review of openReviews(system)) {
    if (dependsOn(review, leaver, standards)) reviews.push(review);
  }
  return reviews;
}

export async function planHandover(
  ctx: Context,
  handover: Handover,
  reviews: readonly Review[],
): Promise<HandoverPlan> {
  const plan: HandoverPlan = {
    preview: { moves: [], grants: [], stays: [] },
    projects: new Map(),
    depots: new Map(),
    groups: [],
    workflows: [],
    tests: [],
    reviews: [],
  };
  const planning = { ctx, handover, plan };
  planProjects(planning);
  planGroups(planning);
  await planAutomation(planning);
  for (const review of reviews) planReview(planning, review);
  return plan;
}
