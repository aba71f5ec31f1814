import { t } from 'i18next';
import { CircleDashed, ThumbsDown, ThumbsUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { ReviewView, VoteView } from '../../../models/contracts/reviews.ts';
import { branchRoot } from '../../../models/rules/depot-path.ts';
import { Person } from '../../ui/Person.tsx';
import { Problem } from '../../ui/States.tsx';
import { Time } from '../../ui/Time.tsx';
import { DescriptionComments, DescriptionToggle } from '../comments/DescriptionComments.tsx';
import { TaskSummary } from '../comments/TaskSummary.tsx';
import { LineCounts } from '../diff/FileHeader.tsx';
import { StateChip } from '../reviews/StateMark.tsx';
import { Heading } from './Heading.tsx';
import classes from './review.module.css';
import { commitStatusOf, voteIn } from './review-view.ts';

function VoteMark({ vote }: { vote: VoteView | null }): ReactNode {
  if (!vote) return <CircleDashed role="img" aria-label={t('review.notVoted')} />;
  const choice = vote.value === 1 ? 'up' : 'down';
  const Icon = vote.value === 1 ? ThumbsUp : ThumbsDown;
  const tone = vote.value === 1 ? 'var(--good)' : 'var(--bad)';
  return (
    <>
      {vote.isStale && (
        <small title={t('review.aboutStale')}>{t('review.stale', { version: vote.version })}</small>
      )}
      <Icon
        role="img"
        aria-label={t(`review.voted.${choice}`)}
        color={vote.isStale ? undefined : tone}
      />
    </>
  );
}

function Reviewers({ review }: { review: ReviewView }): ReactNode {
  const reviewers = review.participants.filter((id) => id !== review.author);
  return (
    <section className={classes.reviewers} aria-label={t('review.reviewers')}>
      <h2>{t('review.reviewers')}</h2>
      <ul>
        {reviewers.length === 0 && <li>{t('review.noReviewers')}</li>}
        {reviewers.map((id) => (
          <li key={id}>
            <Person id={id} />
            <VoteMark vote={voteIn(review, id)} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ReviewHeading({
  review,
  children,
}: {
  review: ReviewView;
  children: ReactNode;
}): ReactNode {
  const { lines_added, lines_edited, lines_deleted } = review.complexity;
  const [isDiscussing, setDiscussing] = useState(false);
  const status = commitStatusOf(review);
  const commit = review.pending ? undefined : review.commits.at(-1);

  const facts = (
    <>
      <StateChip review={review} />
      <Person id={review.author} />
      <span>
        {review.source && <code>{review.source.name} </code>}
        {t('review.into')} <code>{branchRoot(review)}</code>
      </span>
      {commit && (
        <Link to={`/changes/${commit}`}>{t('review.committedAs', { change: commit })}</Link>
      )}
      {status?.status === 'Committing' && <span>{t('review.committing')}</span>}
      <LineCounts added={lines_added + lines_edited} removed={lines_deleted + lines_edited} />
      <Time at={review.created} />
      {children}
      <TaskSummary review={review.id} />
      <DescriptionToggle review={review.id} isOpen={isDiscussing} onChange={setDiscussing} />
    </>
  );
  return (
    <Heading
      name={t('review.name', { id: review.id })}
      description={review.description}
      facts={facts}
      aside={<Reviewers review={review} />}
    >
      {status?.error && <Problem>{t('review.commitFailed', { reason: status.error })}</Problem>}
      {isDiscussing && <DescriptionComments review={review.id} />}
    </Heading>
  );
}
