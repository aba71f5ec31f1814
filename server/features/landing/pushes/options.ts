// What `git push -o` can ask for.

import { reviewersNamed } from '../../../../models/rules/comments/mentions.ts';
import { asksForLess } from '../../../../models/rules/limiting-keys.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import { resolveReviewers } from '../../people/index.ts';
import type { Proposal } from './plan-proposals.ts';

const FLAGS = ['new', 'draft', 'stack', 'replace'];
const PARENT = /^parent=/;
const REVIEWER = /^reviewers?=/;

export function unknownOptions(options: readonly string[]): string[] {
  return options.filter(
    (option) => !FLAGS.includes(option) && !REVIEWER.test(option) && !PARENT.test(option),
  );
}

/** Why the push is refused, if ignoring an option would show it to more people than was meant. */
export function unmetLimit(options: readonly string[]): string | null {
  const limit = unknownOptions(options).find((option) => {
    const [key = '', value = 'true'] = option.split('=');
    return asksForLess(key, value);
  });
  if (!limit) return null;
  return `A push cannot limit access with "${limit}". A review is private if it touches a private project.`;
}

function parentIn(options: readonly string[]): number | null {
  const given = options.findLast((option) => PARENT.test(option))?.replace(PARENT, '');
  if (given === undefined) return null;
  if (/^[1-9]\d{0,14}$/.test(given)) return Number(given);
  throw new BadRequest('The option parent takes the number of a review, as in -o parent=12.');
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
    replaces: options.includes('replace'),
    parent: parentIn(options),
    options: { reviewers, draft: options.includes('draft'), origin: { via: 'push' } },
  };
}
