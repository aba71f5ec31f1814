import { t } from 'i18next';
import { Check, Eye, Pencil, Presentation, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { bareId, isGroup, usersIn } from '../../../../../models/rules/people/principals.ts';
import { nameOf, useNamesOf } from '../../../../api/people.ts';
import { useUser } from '../../../../api/session.ts';
import { useDirectory } from '../../../../sync/directory.ts';
import { Avatar, Initials } from '../../../../ui/people/Person.tsx';
import classes from './rows.module.css';

const MAX_REVIEWERS = 5;
const MAX_VIEWERS = 2;

/** Those that fit into `places`. The count of the others takes the last place. */
function fitting(ids: readonly string[], places: number): readonly string[] {
  return ids.length > places ? ids.slice(0, places - 1) : ids;
}

function Rest({ count }: { count: number }): ReactNode {
  return count > 0 && <small>+{count}</small>;
}

export function Reviewers({ review }: { review: ReviewSummary }): ReactNode {
  const { author, participants, upVotes, downVotes } = review;
  const reviewers = participants.filter((id) => id !== author);
  const { groups } = useDirectory();
  useNamesOf(usersIn(reviewers));
  if (reviewers.length === 0) return null;

  const name = (id: string): string =>
    isGroup(id)
      ? (groups.find((group) => group.id === bareId(id))?.name ?? bareId(id))
      : nameOf(id);
  function describe(id: string): string {
    if (upVotes.includes(id)) return t('reviews.row.votedUp', { name: name(id) });
    return downVotes.includes(id) ? t('reviews.row.votedDown', { name: name(id) }) : name(id);
  }
  const label = t('reviews.row.reviewers', { names: reviewers.map(describe).join(', ') });
  const shown = fitting(reviewers, MAX_REVIEWERS);
  return (
    <span className={classes.reviewers} role="img" aria-label={label} title={label}>
      {shown.map((id) => (
        <span key={id}>
          {isGroup(id) ? <Initials id={id} name={name(id)} isGroup /> : <Avatar id={id} />}
          {upVotes.includes(id) && <Check data-vote="up" />}
          {downVotes.includes(id) && <X data-vote="down" />}
        </span>
      ))}
      <Rest count={reviewers.length - shown.length} />
    </span>
  );
}

const ACTIVITY_ICONS = { viewers: Eye, editors: Pencil, presenters: Presentation };

/** Who reads, edits and presents a review now. */
export type Activity = Record<keyof typeof ACTIVITY_ICONS, readonly string[] | undefined>;

/** The others who are at the review now. The label tells all, and the icon what matters most. */
export function Viewers(activity: Activity): ReactNode {
  const me = useUser()?.id;
  const kinds = (['presenters', 'editors', 'viewers'] as const)
    .map((kind) => ({ kind, users: activity[kind]?.filter((user) => user !== me) ?? [] }))
    .filter(({ users }) => users.length > 0);
  const others = [...new Set(kinds.flatMap(({ users }) => users))];
  useNamesOf(others);
  if (!kinds[0]) return null;

  const label = kinds
    .map(({ kind, users }) => t(`reviews.row.${kind}`, { names: users.map(nameOf).join(', ') }))
    .join('\n');
  const Icon = ACTIVITY_ICONS[kinds[0].kind];
  const shown = fitting(others, MAX_VIEWERS);
  return (
    <span className={classes.viewers} role="img" aria-label={label} title={label}>
      <Icon />
      {shown.map((id) => (
        <Avatar key={id} id={id} size={16} />
      ))}
      <Rest count={others.length - shown.length} />
    </span>
  );
}
