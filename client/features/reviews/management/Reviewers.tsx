import { ActionIcon, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { BellOff, Pencil, Star } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { groupsIn, isGroup } from '../../../../models/rules/people/principals.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { useUser } from '../../../api/session.ts';
import { pageData } from '../../../api/stores.ts';
import { membersIn, useDirectory } from '../../../sync/directory.ts';
import { dataIn } from '../../../sync/review-view.ts';
import { lazyDialog, lazyPart } from '../../../ui/lazy-part.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { requirementLabel } from '../../../ui/people/requirement-label.ts';
import classes from './management.module.css';
import { ParticipationMenu } from './ParticipationMenu.tsx';
import { GroupTally, TurnMark, VoteMark } from './ReviewerMarks.tsx';
import { VoteButtons } from './VoteButtons.tsx';

export const LazyReviewersDialog = lazyDialog(
  async () => (await import('./ReviewersDialog.tsx')).ReviewersDialog,
);

const SuggestedReviewers = lazyPart(
  async () => (await import('../rework/SuggestedReviewers.tsx')).SuggestedReviewers,
);

function Row({ review, id }: { review: ReviewView; id: string }): ReactNode {
  const { required, vote, notificationsDisabled } = dataIn(review, id);
  const requirement = requirementLabel({ id, required: required ?? false });
  const isMe = useUser()?.id === id;
  return (
    <li>
      <span className={classes.who}>
        <Principal id={id} linked />
        {required && (
          <Tooltip label={requirement}>
            <Star className={classes.required} role="img" aria-label={requirement} />
          </Tooltip>
        )}
        {required === '1' && <small aria-hidden>1</small>}
        {isMe && notificationsDisabled && <BellOff role="img" aria-label={t('manage.muted')} />}
      </span>
      <TurnMark review={review} id={id} />
      {isGroup(id) ? <GroupTally review={review} id={id} /> : <VoteMark vote={vote} />}
    </li>
  );
}

/** A member who was not asked by name is in their group's row, unless they object or have the turn. */
function useShownReviewers(review: ReviewView): string[] {
  const inGroups = membersIn(useDirectory().groups, groupsIn(review.participants));
  const expands = pageData().config.reviews.expand_group_reviewers;
  const standsAlone = (id: string): boolean =>
    expands ||
    !inGroups.includes(id) ||
    !review.volunteers?.includes(id) ||
    review.downVotes.includes(id) ||
    Boolean(dataIn(review, id).required) ||
    review.turns.some(({ user }) => user === id);
  return review.participants.filter((id) => id !== review.author && standsAlone(id));
}

export function Reviewers({ review, version }: { review: ReviewView; version: number }): ReactNode {
  const me = useUser()?.id;
  const [isEditing, setEditing] = useState(false);
  const shown = useShownReviewers(review);
  return (
    <section className={classes.reviewers} aria-label={t('review.reviewers')}>
      <header>
        <h2>{t('review.reviewers')}</h2>
        {review.canEditReviewers && tabOf(review) === 'opened' && (
          <SuggestedReviewers review={review} />
        )}
        {me && <ParticipationMenu review={review} id={me} />}
        {review.canEditReviewers && (
          <Tooltip label={t('manage.editReviewers')}>
            <ActionIcon
              size={24}
              aria-label={t('manage.editReviewers')}
              onClick={() => setEditing(true)}
            >
              <Pencil />
            </ActionIcon>
          </Tooltip>
        )}
        <VoteButtons review={review} version={version} />
      </header>
      <ul>
        {shown.length === 0 && <li>{t('review.noReviewers')}</li>}
        {shown.map((id) => (
          <Row key={id} review={review} id={id} />
        ))}
      </ul>
      {isEditing && <LazyReviewersDialog review={review} onClose={() => setEditing(false)} />}
    </section>
  );
}
