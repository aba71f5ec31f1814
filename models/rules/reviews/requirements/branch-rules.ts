// What a branch's rules ask of people. Their tests and down votes are with those of other sources.

import type { OwnedFiles, Review } from '../../../contracts/reviews/reviews.ts';
import { demandsOf } from '../../automation/branch-demands.ts';
import { isGroup } from '../../people/principals.ts';
import { unacceptedWriters } from '../acceptance.ts';
import { votersOf } from '../votes.ts';
import {
  askedAmong,
  deadEndAmong,
  holdersOf,
  type Requirement,
  requirement,
  type Standards,
} from './standards.ts';

interface Tally {
  missing: number;
  unaccepted: string | null;
  waitsFor: string[];
}

function isApprover(user: string, review: Review, { directory }: Standards): boolean {
  return user !== review.author && !isGroup(user) && !directory.serviceAccounts.has(user);
}

/** How far `minimum` approvals by some of `voters` have come. */
function tally(voters: string[], minimum: number, review: Review, standards: Standards): Tally {
  const { disabled, serviceAccounts } = standards.directory;
  // An account may have been disabled because someone else had got into it.
  const up = votersOf(review, 1).filter((user) => voters.includes(user) && !disabled.has(user));
  const writers = unacceptedWriters(review, serviceAccounts);
  const missing = Math.max(0, minimum - up.filter((user) => !writers.includes(user)).length);
  if (missing === 0) return { missing, unaccepted: null, waitsFor: [] };

  const unaccepted = up.find((user) => writers.includes(user)) ?? null;
  const others = voters.filter((user) => !up.includes(user));
  const waitsFor = askedAmong(others, missing, review, standards);
  return { missing, unaccepted, waitsFor: unaccepted ? [review.author, ...waitsFor] : waitsFor };
}

/** Anyone may approve, and whoever does joins the review. */
function reviewersWhoCount(review: Review, standards: Standards): string[] {
  return review.participants.map(({ id }) => id).filter((id) => isApprover(id, review, standards));
}

function ofApprovals(minimum: number, review: Review, standards: Standards): Requirement {
  const voters = reviewersWhoCount(review, standards);
  const { missing, unaccepted, waitsFor } = tally(voters, minimum, review, standards);
  const condition = { kind: 'approvals', minimum, missing, unaccepted } as const;
  return { condition, met: missing === 0, waitsFor, deadEnd: null };
}

/** For files that only the author owns, anyone else's approval will do. */
function ofOwners(files: OwnedFiles, review: Review, standards: Standards): Requirement {
  const holders = holdersOf(files.owners, review, standards.directory);
  const owners = holders.filter((user) => isApprover(user, review, standards));
  const isAuthorsOwn = owners.length === 0 && holders.includes(review.author);
  const voters = isAuthorsOwn ? reviewersWhoCount(review, standards) : owners;
  const { missing, unaccepted, waitsFor } = tally(voters, 1, review, standards);
  const deadEnd =
    missing === 0 || isAuthorsOwn
      ? null
      : deadEndAmong(owners, { needed: 1, wayOut: 'owners' }, review, standards);
  const asked = isAuthorsOwn ? [] : files.owners.filter((id) => id !== review.author);
  const condition = { kind: 'owners', ...files, owners: asked, unaccepted } as const;
  return { condition, met: missing === 0, waitsFor, deadEnd };
}

export function branchRuleRequirements(review: Review, standards: Standards): Requirement[] {
  const demands = demandsOf(review, standards.directory);
  if (!demands) return [];
  const { approvals, owners, resolved } = demands;
  const count = review.comments.unresolved;
  const ofPeople = [
    ...(approvals > 0 ? [ofApprovals(approvals, review, standards)] : []),
    ...(owners ? (review.ownedFiles ?? []).map((one) => ofOwners(one, review, standards)) : []),
  ];
  return [
    // A server's only person has nobody to ask.
    ...(standards.directory.onlyPerson ? [] : ofPeople),
    ...(resolved ? [requirement({ kind: 'threads', count }, count === 0)] : []),
  ].map((one) => ({ ...one, ofRule: true }));
}
