import i18next, { t } from 'i18next';
import type { Condition, Turn } from '../../../models/contracts/reviews/readiness.ts';
import type { GroupView } from '../../../models/contracts/teams/groups.ts';
import { bareId, isGroup } from '../../../models/rules/teams/principals.ts';
import { nameOf } from '../../api/people.ts';

const MAX_NAMED = 5;
const MAX_NAMED_FILES = 3;

export function explainTurn({ reason, by }: Turn): string {
  return t(`turns.reasons.${reason}`, { by: by ? nameOf(by) : t('product') });
}

/** The users that `explainBlockers` would name, so that their names can be loaded first. */
export function usersIn(blocker: Condition): string[] {
  if (blocker.kind === 'reviewer') return [blocker.user];
  if (blocker.kind === 'allOfGroup') return blocker.missing.slice(0, MAX_NAMED);
  if (blocker.kind === 'oneOfGroup') return blocker.against.slice(0, MAX_NAMED);
  return blocker.kind === 'moderator' ? blocker.moderators.filter((id) => !isGroup(id)) : [];
}

function inWords(names: readonly string[], total: number, type: Intl.ListFormatType): string {
  const more = total - names.length;
  const all = more > 0 ? [...names, t('blockers.others', { count: more })] : names;
  return new Intl.ListFormat(i18next.language, { type }).format(all);
}

/** What is still needed, as a phrase that follows "Needs". */
function explainBlocker(
  blocker: Condition,
  groups: readonly GroupView[],
  reviewers: readonly string[],
): string {
  const groupName = (id: string): string =>
    groups.find((one) => one.id === bareId(id))?.name ?? bareId(id);
  function list(ids: readonly string[], type: Intl.ListFormatType): string {
    const names = ids.slice(0, MAX_NAMED).map((id) => (isGroup(id) ? groupName(id) : nameOf(id)));
    return inWords(names, ids.length, type);
  }

  switch (blocker.kind) {
    case 'tasks':
      return t('blockers.tasks', blocker);
    case 'test':
      return t(`blockers.test.${blocker.status}`, blocker);
    case 'parent':
      return t(`blockers.parent.${blocker.status}`);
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
    case 'allOfGroup':
      return t('blockers.allOfGroup', {
        group: groupName(blocker.group),
        names: list(blocker.missing, 'conjunction'),
      });
    case 'oneOfGroup':
      return blocker.against.length > 0
        ? t('blockers.opposed', {
            group: groupName(blocker.group),
            names: list(blocker.against, 'conjunction'),
          })
        : t('blockers.oneOfGroup', { group: groupName(blocker.group) });
    case 'upVotes':
      return t('blockers.upVotes', {
        count: blocker.missing,
        place: blocker.place ?? t('blockers.privateProject'),
      });
    case 'moderator':
      return blocker.moderators.length > 0
        ? t('blockers.moderators', { names: list(blocker.moderators, 'disjunction') })
        : t('blockers.someModerator');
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
  const phrases = blockers.map((blocker) => explainBlocker(blocker, groups, reviewers));
  return [...new Set(phrases)].join('; ');
}
