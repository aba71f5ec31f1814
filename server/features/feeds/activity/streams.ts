import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { mentionsIn } from '../../../../models/rules/comments/mentions.ts';
import { jobId } from '../../../../models/rules/jobs/jobs.ts';
import { moderatedPlaces, projectsIn } from '../../../../models/rules/people/projects.ts';
import type { Transaction } from '../../../core/context.ts';
import { usersOfJob } from '../../jobs/index.ts';
import { followersOf } from '../../people/index.ts';
import { resolveMentions } from '../../reviews/index.ts';
import type { ActivityContent } from './describe.ts';

/** The principals whose personal streams get an item, beside those who acted. */
async function audienceOf(
  tx: Transaction,
  actors: string[],
  content: ActivityContent,
  review: Review | null,
): Promise<string[]> {
  const { directory } = tx.actor;
  const audience: string[] = [];
  for (const id of actors) audience.push(...(await followersOf(tx, { type: 'user', id })));
  // A draft notifies nobody.
  if (review?.draft) return [...audience, review.author];

  const projects = projectsIn(directory, content.projects);
  const mentioned = await resolveMentions(tx, content, mentionsIn(content.description));
  audience.push(
    ...projects.flatMap(({ members }) => members),
    ...[...(review?.participants ?? []), ...mentioned].map(({ id }) => id),
  );
  if (content.details.job) audience.push(...(await usersOfJob(tx, content.details.job)));
  if (content.action === 'requested' || content.action === 'committed') {
    audience.push(
      ...moderatedPlaces(directory, content.projects).flatMap(({ branch }) => branch.moderators),
    );
  }
  for (const { id } of content.action === 'committed' ? projects : []) {
    audience.push(...(await followersOf(tx, { type: 'project', id })));
  }
  return audience;
}

export async function streamsFor(
  tx: Transaction,
  user: string,
  content: ActivityContent,
  review: Review | null,
): Promise<string[]> {
  const { directory } = tx.actor;
  const actors = [user, content.behalfOf ?? ''].filter(Boolean);
  const personal = directory.expand([
    ...actors,
    ...(await audienceOf(tx, actors, content, review)),
  ]);
  const groups = new Set(actors.flatMap((id) => directory.groupsOf(id)));
  return [
    ...(review ? [`review-${review.id}`] : []),
    ...(content.details.job ? [`job-${jobId(content.details.job)}`] : []),
    ...content.projects.map(({ id }) => `project-${id}`),
    ...actors.map((id) => `user-${id}`),
    ...[...groups].map((id) => `group-${id}`),
    ...[...personal].map((id) => `personal-${id}`),
  ];
}
