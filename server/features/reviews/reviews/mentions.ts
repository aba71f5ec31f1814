import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { nameAtStart } from '../../../../models/rules/comments/mention-syntax.ts';
import { newMentions } from '../../../../models/rules/comments/mentions.ts';
import {
  asPrincipal,
  mergeReviewers,
  usersIn,
} from '../../../../models/rules/people/principals.ts';
import { insidersOf, projectsIn } from '../../../../models/rules/people/projects.ts';
import { withMoreReviewers } from '../../../../models/rules/reviews/reviewers.ts';
import { deniedAmong } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { lookUpPrincipals } from '../../people/index.ts';

/** The mentions of those who exist, may see the review, and may be mentioned by the settings. */
export async function resolveMentions(
  ctx: Context,
  { projects }: Pick<Review, 'projects'>,
  mentions: readonly Reviewer[],
): Promise<Reviewer[]> {
  const { mode, user_exclude_list, group_exclude_list } = ctx.app.settings.mentions;
  if (mode === 'disabled' || mentions.length === 0) return [];

  const { directory } = ctx.actor;
  const excluded = [...user_exclude_list, ...group_exclude_list.map(asPrincipal)];
  const insiders = projectsIn(directory, projects).flatMap(insidersOf);
  const isInReach = (id: string): boolean =>
    mode === 'global' ||
    insiders.length === 0 ||
    insiders.includes(id) ||
    directory.includes(insiders, id);

  const find = await lookUpPrincipals(
    ctx,
    mentions.flatMap(({ id }) => [id, nameAtStart(id)]),
  );
  const named = mergeReviewers(
    mentions.flatMap(({ id: name, required }) => {
      const id = find(name) ?? find(nameAtStart(name));
      return id && !excluded.includes(id) && isInReach(id) ? [{ id, required }] : [];
    }),
  );
  // Requiring a vote of someone who is shut out is refused later, with the reason.
  const optional = usersIn(named.flatMap(({ id, required }) => (required ? [] : id)));
  const shutOut = await deniedAmong(ctx, { depot: null, projects }, optional);
  return named.filter(({ id }) => !shutOut.includes(id));
}

/** Sets a review's description. Only mentions that are new in it add reviewers. */
export async function withDescription(
  ctx: Context,
  review: Review,
  description: string,
): Promise<Review> {
  const mentioned = await resolveMentions(
    ctx,
    review,
    newMentions(review.description, description),
  );
  return withMoreReviewers({ ...review, description }, mentioned);
}
