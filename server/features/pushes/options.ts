// What `git push -o` can ask for.
import { reviewersNamed } from '../../../models/rules/comments/mentions.ts';
import type { Context } from '../../core/context.ts';
import { resolveReviewers } from '../users/index.ts';
import type { Proposal } from './plan-proposals.ts';

const FLAGS = ['new', 'draft', 'stack'];
const REVIEWER = /^reviewers?=/;

export function unknownOptions(options: readonly string[]): string[] {
  return options.filter((option) => !FLAGS.includes(option) && !REVIEWER.test(option));
}

export async function readProposal(
  ctx: Context,
  tip: string,
  options: readonly string[],
): Promise<Proposal> {
  const lists = options
    .filter((option) => REVIEWER.test(option))
    .map((option) => option.replace(REVIEWER, ''));
  const reviewers = await resolveReviewers(ctx, 'reviewer', reviewersNamed(lists));
  return {
    tip,
    asNew: options.includes('new'),
    asStack: options.includes('stack'),
    options: { reviewers, draft: options.includes('draft') },
  };
}
