// Requirements in English, for the API and for refusals. The app words them in its own languages.

import type { Condition, DeadEnd } from '../../../contracts/reviews/readiness.ts';
import { PRIVATE_TITLE } from '../../automation/test-runs.ts';
import { bareId } from '../../people/principals.ts';
import type { Requirement } from './standards.ts';

const CAUSES: Record<DeadEnd['cause'], string> = {
  disabled: 'the accounts that could are disabled',
  noAccess: 'those who could may not see the review',
  tooFew: 'too few people qualify',
};

const WAYS_OUT: Record<DeadEnd['wayOut'], string> = {
  author: 'an administrator can give the review another author',
  reviewers: 'its author or an administrator can edit the reviewers',
  defaultReviewers: "the project's owners can change its default reviewers",
  minimum: "the project's owners can add members or lower the minimum",
  moderators: "the project's owners can name another moderator, or a super user can approve",
  owners: 'correct CODEOWNERS, which someone who may bypass the rule can commit',
};

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function testNamed(title: string): string {
  return title === PRIVATE_TITLE ? 'a private test' : `the test ${title}`;
}

function onAcceptance({ unaccepted }: { unaccepted: string | null }): string {
  if (unaccepted === null) return '';
  return `. ${unaccepted} made the latest change, so theirs counts once the author accepts that version`;
}

/** How a condition reads when it is not met, and when it is. */
function clausesOf(condition: Condition, branch: string): [unmet: string, met?: string] {
  switch (condition.kind) {
    case 'draft':
      return ['it is a draft'];
    case 'revision':
      return ['it needs a revision from its author'];
    case 'approval':
      return ['it needs approval', 'it is approved'];
    case 'tasks':
      return [
        `it has ${condition.count === 1 ? 'an open task' : `${condition.count} open tasks`}`,
        'it has no open task',
      ];
    case 'threads':
      return [
        `it has ${counted(condition.count, 'unresolved thread')}`,
        'all its threads are resolved',
      ];
    case 'approvals': {
      const { missing, minimum } = condition;
      const needed = counted(missing, missing < minimum ? 'more approval' : 'approval');
      return [
        `it needs ${needed} from someone other than its author${onAcceptance(condition)}`,
        `it has ${counted(minimum, 'approval')}`,
      ];
    }
    case 'owners': {
      const { owners, path, count } = condition;
      const files = count > 1 ? `${path} and ${counted(count - 1, 'more file')}` : path;
      const names = owners.length > 0 ? ` (${owners.map(bareId).join(', ')})` : '';
      return [
        `it needs approval for the owners of ${files}${names}${onAcceptance(condition)}`,
        `it has approval for the owners of ${files}`,
      ];
    }
    case 'test':
      if (condition.inQueue) {
        const news = condition.status === 'fail' ? 'failed' : 'has to pass';
        return [`${testNamed(condition.title)} ${news} in the commit queue`];
      }
      return [
        `${testNamed(condition.title)} has not passed`,
        `${testNamed(condition.title)} has passed`,
      ];
    case 'reviewer':
      return [
        `it needs an up vote from ${condition.user}`,
        `it has an up vote from ${condition.user}`,
      ];
    case 'objection':
      return [
        `${condition.user} has objected, which only they, a new version or an administrator can lift`,
        `${condition.user} no longer objects`,
      ];
    case 'allOfGroup': {
      const votes = `up votes from all of the group ${condition.group}`;
      return [`it needs ${votes}`, `it has ${votes}`];
    }
    case 'oneOfGroup': {
      const votes = `an up vote, and no down vote, from the group ${condition.group}`;
      return [`it needs ${votes}`, `it has ${votes}`];
    }
    case 'upVotes': {
      const { missing, minimum, place } = condition;
      const purpose = `for ${place ?? 'a private project'}`;
      const votes = missing === 1 ? 'another up vote' : `${missing} more up votes`;
      return [`it needs ${votes} ${purpose}`, `it has ${counted(minimum, 'up vote')} ${purpose}`];
    }
    case 'moderator': {
      const { project, place, moderators } = condition;
      const approval = `approval from a moderator of ${place ?? project ?? 'a private project'}`;
      const names = moderators.length > 0 ? ` (${moderators.map(bareId).join(', ')})` : '';
      return [`it needs ${approval}${names}`, `it has ${approval}`];
    }
    case 'conflict': {
      const target = condition.branch ?? 'the review below it';
      return [
        `it conflicts with ${target} in ${counted(condition.count, 'file')}`,
        `it merges cleanly with ${target}`,
      ];
    }
    case 'parent':
      // The review below may be private, so none is spoken of.
      return [
        condition.status === 'open'
          ? `the commits that it builds on have to reach ${branch} first`
          : `it builds on commits that ${branch} lacks, so update it onto ${branch} first`,
        `the commits that it builds on are on ${branch}`,
      ];
  }
}

/** How a requirement of a review into `branch` stands, as a clause with no capital and no stop. */
export function explainRequirement(
  { condition, met, deadEnd }: Requirement,
  branch: string,
): string {
  const [lacking, having = lacking] = clausesOf(condition, branch);
  if (met) return having;
  if (!deadEnd) return lacking;
  return `${lacking}. Nobody can meet this, since ${CAUSES[deadEnd.cause]}: ${WAYS_OUT[deadEnd.wayOut]}`;
}
