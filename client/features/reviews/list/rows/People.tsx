import { t } from 'i18next';
import { Check, Eye, X } from 'lucide-react';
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

/** The others who have the review open now. */
export function Viewers({ users = [] }: { users: readonly string[] | undefined }): ReactNode {
  const me = useUser()?.id;
  const others = users.filter((user) => user !== me);
  useNamesOf(others);
  if (others.length === 0) return null;
  const label = t('reviews.row.viewers', { names: others.map(nameOf).join(', ') });
  const shown = fitting(others, MAX_VIEWERS);
  return (
    <span className={classes.viewers} role="img" aria-label={label} title={label}>
      <Eye />
      {shown.map((id) => (
        <Avatar key={id} id={id} size={16} />
      ))}
      <Rest count={others.length - shown.length} />
    </span>
  );
}
