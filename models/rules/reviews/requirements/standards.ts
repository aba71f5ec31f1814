// What the sources of requirements have in common.

import type { Project } from '../../../contracts/people/projects.ts';
import type { Condition, DeadEnd } from '../../../contracts/reviews/readiness.ts';
import type { Review } from '../../../contracts/reviews/reviews.ts';
import type { Directory } from '../../people/directory.ts';
import type { Place } from '../../people/projects.ts';
import { votersOf } from '../votes.ts';

interface ReviewRules {
  disable_commit: boolean;
  disable_self_approve: boolean;
  disable_approve_when_tasks_open: boolean;
  unapprove_modified: boolean;
  moderator_approval: 'any' | 'each';
}

/** What a review is judged by. */
export interface Standards {
  directory: Directory;
  rules: ReviewRules;
  /** Whether whoever reads the verdict may know of a project. */
  sees(project: Project): boolean;
  /** Why a user cannot act on a review, or null if they can. */
  barrierFor(user: string, review: Review): 'disabled' | 'noAccess' | null;
}

export interface Requirement {
  condition: Condition;
  met: boolean;
  /** Whose vote or approval it asks for now. It may name a private project's people. */
  waitsFor: string[];
  deadEnd: DeadEnd | null;
  /** A branch rule asks for it, so a workflow's exclusions do not skip it. */
  ofRule?: boolean;
  /** A test that holds back the commit, but not the approval. */
  allowsApproval?: boolean;
}

/** A requirement that waits for nobody in particular. */
export function requirement(condition: Condition, met: boolean): Requirement {
  return { condition, met, waitsFor: [], deadEnd: null };
}

/** The users that principals stand for on a review, with successors in place of leavers. */
export function holdersOf(
  principals: readonly string[],
  review: Review,
  directory: Directory,
): string[] {
  const holders = directory.expand(principals);
  for (const { from, to } of review.successors ?? []) {
    if (holders.delete(from)) holders.add(to);
  }
  return [...holders];
}

export function eligibleAmong(
  users: readonly string[],
  review: Review,
  standards: Standards,
): string[] {
  return users.filter((user) => standards.barrierFor(user, review) === null);
}

/** Where any few of the candidates will do, only those who have joined the review are asked. */
export function askedAmong(
  candidates: readonly string[],
  needed: number,
  review: Review,
  standards: Standards,
): string[] {
  const able = eligibleAmong(candidates, review, standards);
  const against = votersOf(review, -1);
  const hasJoined = (user: string): boolean => review.participants.some(({ id }) => id === user);
  return able.filter(
    (user) => !against.includes(user) && (able.length <= needed || hasJoined(user)),
  );
}

/** Null if `needed` of these users can act on the review. */
export function deadEndAmong(
  users: readonly string[],
  { needed, wayOut }: { needed: number; wayOut: DeadEnd['wayOut'] },
  review: Review,
  standards: Standards,
): DeadEnd | null {
  if (users.length < needed) return { cause: 'tooFew', wayOut };
  const barriers = users.flatMap((user) => standards.barrierFor(user, review) ?? []);
  if (users.length - barriers.length >= needed) return null;
  return { cause: barriers.includes('noAccess') ? 'noAccess' : 'disabled', wayOut };
}

export function nameOfPlace({ project, branch }: Place, { sees }: Standards): string | null {
  return sees(project) ? `${project.name}: ${branch.name}` : null;
}
