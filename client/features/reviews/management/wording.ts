import i18next, { t } from 'i18next';
import type { GroupView } from '../../../../models/contracts/people/groups.ts';
import type {
  Condition,
  ReviewRequirement,
  Turn,
} from '../../../../models/contracts/reviews/readiness.ts';
import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { nameOf } from '../../../api/people.ts';

const MAX_NAMED = 5;
const MAX_NAMED_FILES = 3;

export function explainTurn({ reason, by }: Turn): string {
  return t(`turns.reasons.${reason}`, { by: by ? nameOf(by) : t('product') });
}

/** The users that `explainBlockers` would name, so that their names can be loaded first. */
export function usersIn(blocker: Condition): string[] {
  if (blocker.kind === 'reviewer' || blocker.kind === 'objection') return [blocker.user];
  if (blocker.kind === 'allOfGroup') return blocker.missing.slice(0, MAX_NAMED);
  if (blocker.kind === 'oneOfGroup') return blocker.against.slice(0, MAX_NAMED);
  if (blocker.kind === 'owners') return blocker.owners.filter((id) => !isGroup(id));
  return blocker.kind === 'moderator' ? blocker.moderators.filter((id) => !isGroup(id)) : [];
}

function inWords(names: readonly string[], total: number, type: Intl.ListFormatType): string {
  const more = total - names.length;
  const all = more > 0 ? [...names, t('blockers.others', { count: more })] : names;
  return new Intl.ListFormat(i18next.language, { type }).format(all);
}

function groupName(id: string, groups: readonly GroupView[]): string {
  return groups.find((one) => one.id === bareId(id))?.name ?? bareId(id);
}

/** What is still needed, as a phrase that follows "Needs". */
function explainBlocker(
  blocker: Condition,
  groups: readonly GroupView[],
  reviewers: readonly string[],
): string {
  function list(ids: readonly string[], type: Intl.ListFormatType): string {
    const names = ids
      .slice(0, MAX_NAMED)
      .map((id) => (isGroup(id) ? groupName(id, groups) : nameOf(id)));
    return inWords(names, ids.length, type);
  }

  switch (blocker.kind) {
    case 'tasks':
    case 'threads':
      return t(`blockers.${blocker.kind}`, blocker);
    case 'approvals':
      return t(
        blocker.missing < blocker.minimum ? 'blockers.moreApprovals' : 'blockers.approvals',
        {
          count: blocker.missing,
        },
      );
    case 'owners':
      return t(blocker.owners.length > 0 ? 'blockers.owners' : 'blockers.someOwner', {
        names: list(blocker.owners, 'disjunction'),
        files: inWords([blocker.path], blocker.count, 'conjunction'),
      });
    case 'test':
      if (blocker.inQueue) return t('blockers.test.inQueue', blocker);
      return t(`blockers.test.${blocker.status === 'pass' ? 'fail' : blocker.status}`, blocker);
    case 'parent':
      return t(`blockers.parent.${blocker.status === 'abandoned' ? 'abandoned' : 'open'}`);
    case 'conflict':
      return t('blockers.conflict', {
        target: blocker.branch ?? t('stack.parent'),
        files: inWords(blocker.files.slice(0, MAX_NAMED_FILES), blocker.count, 'conjunction'),
      });
    case 'reviewer':
      return t('blockers.reviewer', {
        count: reviewers.length,
        names: list(reviewers, 'conjunction'),
      });
    case 'objection':
      return t('blockers.objection', { name: nameOf(blocker.user) });
    case 'allOfGroup':
      return t('blockers.allOfGroup', {
        group: groupName(blocker.group, groups),
        names: list(blocker.missing, 'conjunction'),
      });
    case 'oneOfGroup':
      return blocker.against.length > 0
        ? t('blockers.opposed', {
            group: groupName(blocker.group, groups),
            names: list(blocker.against, 'conjunction'),
          })
        : t('blockers.oneOfGroup', { group: groupName(blocker.group, groups) });
    case 'upVotes':
      return t('blockers.upVotes', {
        count: blocker.missing,
        place: blocker.place ?? t('blockers.privateProject'),
      });
    case 'moderator':
      return blocker.project === null
        ? t('blockers.someModerator')
        : t('blockers.moderators', {
            names: list(blocker.moderators, 'disjunction'),
            place: blocker.place ?? blocker.project,
          });
    default:
      return t(`blockers.${blocker.kind}`);
  }
}

/** Blockers that read alike are said once, so all required reviewers share a phrase. */
export function explainBlockers(
  blockers: readonly Condition[],
  groups: readonly GroupView[],
): string {
  const reviewers = blockers.flatMap((one) => (one.kind === 'reviewer' ? [one.user] : []));
  // A rule's approvals say it already.
  const hasRule = blockers.some(({ kind }) => kind === 'approvals');
  const phrases = blockers
    .filter(({ kind }) => kind !== 'approval' || !hasRule)
    .map((blocker) => explainBlocker(blocker, groups, reviewers));
  return [...new Set(phrases)].join('; ');
}

function explainMet(condition: Condition, groups: readonly GroupView[]): string {
  switch (condition.kind) {
    case 'tasks':
    case 'threads':
    case 'parent':
      return t(`requirements.met.${condition.kind}`);
    case 'approvals':
      return t('requirements.met.approvals', { count: condition.minimum });
    case 'owners':
      return t('requirements.met.owners', {
        files: inWords([condition.path], condition.count, 'conjunction'),
      });
    case 'test':
      return t('requirements.met.test', condition);
    case 'reviewer':
      return t('requirements.met.reviewer', { name: nameOf(condition.user) });
    case 'allOfGroup':
    case 'oneOfGroup':
      return t(`requirements.met.${condition.kind}`, { group: groupName(condition.group, groups) });
    case 'upVotes':
      return t('requirements.met.upVotes', {
        count: condition.minimum,
        place: condition.place ?? t('blockers.privateProject'),
      });
    case 'moderator':
      return t('requirements.met.moderator', {
        place: condition.place ?? condition.project ?? t('blockers.privateProject'),
      });
    default:
      return t('requirements.met.approval');
  }
}

/** One line of the checklist. */
export function explainRequirement(
  { condition, met }: ReviewRequirement,
  groups: readonly GroupView[],
): string {
  return met
    ? explainMet(condition, groups)
    : t('blockers.needs', { needs: explainBlockers([condition], groups) });
}
