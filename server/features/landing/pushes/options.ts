// What `git push -o` can ask for.

import { BypassReason } from '../../../../models/contracts/repositories/branch-rules.ts';
import type { Outcome } from '../../../../models/db/records.ts';
import { reviewersNamed } from '../../../../models/rules/comments/mention-syntax.ts';
import { asksForLess } from '../../../../models/rules/limiting-keys.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import { resolveReviewers } from '../../people/index.ts';
import type { Plan } from './plan.ts';
import type { Proposal } from './plan-proposals.ts';

const FLAGS = ['new', 'draft', 'stack', 'replace'];
const PARENT = /^parent=/;
const BYPASS = /^bypass(=|$)/;
const REVIEWER = /^reviewers?=/;

/** An option that is given without `=` has an empty value. */
function valuesOf(name: string, options: readonly string[]): string[] {
  return options
    .filter((one) => one === name || one.startsWith(`${name}=`))
    .map((one) => one.slice(name.length + 1));
}

/** The options that a feature has declared. They apply to reviews. */
function isDeclared({ app }: Context, option: string): boolean {
  return [...app.pushOptions.keys()].some((name) => valuesOf(name, [option]).length > 0);
}

function isBuiltIn(option: string): boolean {
  return FLAGS.includes(option) || [REVIEWER, PARENT, BYPASS].some((name) => name.test(option));
}

/** Tells the pusher of each option that had no effect. */
export function ignoredOptions(ctx: Context, options: readonly string[], plans: Plan[]): string[] {
  const lacksReview = plans.length > 0 && plans.every(({ reviews = [] }) => reviews.length === 0);
  return options.flatMap((option) => {
    if (isBuiltIn(option)) return [];
    if (!isDeclared(ctx, option)) return `Waggle ignored the unknown push option "${option}".`;
    return lacksReview ? `Waggle ignored "${option}", since this push is to no review.` : [];
  });
}

/** Adds what the declared options store on the reviews of a plan. */
export async function withDeclaredOptions(
  ctx: Context,
  plan: Plan,
  options: readonly string[],
): Promise<Plan> {
  const outcomes: Outcome[] = [];
  for (const [name, planOption] of ctx.app.pushOptions) {
    const values = valuesOf(name, options);
    if (values.length === 0) continue;
    for (const review of plan.reviews ?? []) outcomes.push(await planOption(ctx, values, review));
  }
  return outcomes.length > 0
    ? { ...plan, writes: [...plan.writes, { moves: [], outcomes }] }
    : plan;
}

/** Why the push is refused, if ignoring an option would show it to more people than was meant. */
export function unmetLimit(ctx: Context, options: readonly string[]): string | null {
  const unknown = options.filter((option) => !isBuiltIn(option) && !isDeclared(ctx, option));
  const limit = unknown.find((option) => {
    const [key = '', value = 'true'] = option.split('=');
    return asksForLess(key, value);
  });
  if (!limit) return null;
  return `A push cannot limit access with "${limit}". A review is private if it touches a private project.`;
}

export function bypassIn(options: readonly string[]): string | undefined {
  const given = options.findLast((option) => BYPASS.test(option))?.replace(BYPASS, '');
  if (given === undefined) return undefined;
  const { data: reason } = BypassReason.safeParse(given);
  if (reason) return reason;
  throw new BadRequest('The option bypass takes a short reason, as in -o bypass="urgent fix".');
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
