import { isDeepStrictEqual } from 'node:util';
import type { Shareable } from '../../../models/contracts/automation/test-definitions.ts';
import type { CallReply } from '../../../models/contracts/calls.ts';
import type { ReviewCause } from '../../../models/contracts/reviews/review-causes.ts';
import type { Group } from '../../../models/contracts/teams/groups.ts';
import { unindexed } from '../../../models/db/unindexed.ts';
import {
  handOverOwned,
  handOverProject,
  handOverReview,
  type Succession,
} from '../../../models/rules/reviews/handover.ts';
import { FACET } from '../../../models/rules/reviews/review-keys.ts';
import { groupsIn } from '../../../models/rules/teams/principals.ts';
import { insidersOf } from '../../../models/rules/teams/projects.ts';
import { changeAccess, transactOnDirectory, withFreshDirectory } from '../../access/directory.ts';
import { authorize, can } from '../../access/policy.ts';
import { visibleTo } from '../../access/visibility.ts';
import { now } from '../../core/clock.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { invalidField } from '../../core/errors.ts';
import { listProjects } from '../projects/index.ts';
import { transactOnReview, updateReview, withFacets } from '../reviews/index.ts';
import { loadUser, resolveUsers } from '../users/index.ts';

type Counts = CallReply<'POST /users/:id/handover'>;

function opensHiddenProject({ actor }: Context, { id }: Group): boolean {
  const { directory } = actor;
  return directory.liveProjects
    .filter((project) => !can(actor, 'project.view', project))
    .some((project) => directory.withSubgroups(groupsIn(insidersOf(project))).has(id));
}

/** Only what the actor may edit, since owning a test definition shows its secrets. */
async function handOverAutomation(
  tx: Transaction,
  succession: Succession,
): Promise<{ workflows: number[]; tests: number[] }> {
  const { actor, db } = tx;
  const owned = { owners: succession.from };
  const workflows = (await db.workflows.find(unindexed(owned))).filter((one) =>
    can(actor, 'workflow.edit', one),
  );
  const tests = (await db.testDefinitions.find(unindexed(owned))).filter((one) =>
    can(actor, 'testDefinition.edit', one),
  );
  const handed = <Owned extends Shareable>(one: Owned): Owned => ({
    ...handOverOwned(one, succession),
    revision: one.revision + 1,
  });
  for (const one of workflows) await db.workflows.replace({ id: one.id }, handed(one));
  for (const one of tests) await db.testDefinitions.replace({ id: one.id }, handed(one));
  return { workflows: workflows.map(({ id }) => id), tests: tests.map(({ id }) => id) };
}

function handOverDuties(ctx: Context, succession: Succession): Promise<Omit<Counts, 'reviews'>> {
  return transactOnDirectory(ctx, async (tx) => {
    const { workflows, tests } = await handOverAutomation(tx, succession);
    const projects: string[] = [];
    const groups: string[] = [];
    // Only those that the actor sees, or naming oneself would be a way into a private one.
    for (const current of listProjects(tx)) {
      const project = handOverProject(current, succession);
      if (isDeepStrictEqual(project, current)) continue;
      await tx.db.projects.replace(
        { id: project.id },
        { ...project, revision: project.revision + 1 },
      );
      projects.push(project.id);
    }
    for (const current of tx.actor.directory.groups.values()) {
      // Owning a group is a way into its private projects too.
      if (!can(tx.actor, 'group.edit', current) && opensHiddenProject(tx, current)) continue;
      const group = handOverOwned(current, succession);
      if (isDeepStrictEqual(group, current)) continue;
      await tx.db.groups.replace({ id: group.id }, { ...group, revision: group.revision + 1 });
      groups.push(group.id);
    }
    await changeAccess(tx);
    const data = { ...succession, projects, groups, workflows, tests };
    await tx.record({ type: 'duties.handedOver', data });
    return {
      projects: projects.length,
      groups: groups.length,
      workflows: workflows.length,
      tests: tests.length,
    };
  });
}

/** Each step stands by itself, so a handover that was cut short is finished by asking again. */
export async function handOver(
  asking: Context,
  leaver: string,
  successor: string,
): Promise<Counts> {
  authorize(asking.actor, 'user.handOver');
  const from = (await loadUser(asking, leaver)).id;
  const [to = from] = await resolveUsers(asking, 'to', [successor]);
  if (to === from) throw invalidField('to', 'Choose someone else than the leaver.');

  const ctx = { ...asking, requestKey: null };
  const duties = await handOverDuties(ctx, { from, to });

  const fresh = await withFreshDirectory(ctx);
  const ids = await ctx.db.reviews.distinct('id', {
    ...withFacets([FACET.participant(from)], ['opened']),
    ...visibleTo(fresh.actor),
  });
  for (const id of ids) {
    await transactOnReview(fresh, id, (tx, current) => {
      const review = handOverReview(current, { from, to }, { by: tx.actor.id, time: now() });
      const cause: ReviewCause =
        current.author === from
          ? { kind: 'authorChanged' }
          : { kind: 'reviewersEdited', removed: [from] };
      return updateReview(tx, current, review, cause);
    });
  }
  return { ...duties, reviews: ids.length };
}
