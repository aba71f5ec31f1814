import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Condition } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { act, refreshReview } from '../../../sync/review-view.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { handlerOf } from '../../../ui/keyboard/shortcuts.ts';
import { UpdateOffer } from '../rework/UpdateOffer.tsx';
import { setReviewIsDraft } from './EditMenu.tsx';
import { ObjectionActions } from './ObjectionActions.tsx';
import { LazyReviewersDialog } from './Reviewers.tsx';
import { usersIn } from './wording.ts';

interface Props {
  review: ReviewView;
  /** The one on screen. */
  version: number;
  condition: Condition;
}

function Action({ label, onClick }: { label: string; onClick(): unknown }): ReactNode {
  return (
    <Anchor component="button" inherit onClick={onClick}>
      {label}
    </Anchor>
  );
}

function Rerun({ review, title }: { review: ReviewView; title: string }): ReactNode {
  const run = review.testRuns.find((one) => one.title === title && one.status !== 'pass');
  const user = useUser();
  if (!run) return null;
  const params = { id: review.id, run: run.id };
  const start = (): unknown =>
    call('POST /reviews/:id/testruns/:run/run', { params }).catch(reportFailure);
  return (
    <>
      {run.url && (
        <Anchor href={run.url} target="_blank" rel="noreferrer" inherit underline="always" mr={8}>
          {t('requirements.remedies.seeRun')}
        </Anchor>
      )}
      {user && run.status !== 'running' && (
        <Action
          label={t(`requirements.remedies.${run.status === 'fail' ? 'rerun' : 'run'}`)}
          onClick={start}
        />
      )}
    </>
  );
}

function Parent({ stack, review }: { stack: string; review: ReviewView }): ReactNode {
  const chain = useRoom('stack', stack).data?.reviews ?? [];
  const parent = chain[chain.findIndex(({ id }) => id === review.id) - 1];
  if (!parent) return null;
  return (
    <Anchor component={Link} to={`/reviews/${parent.id}`} inherit underline="always">
      {t('requirements.remedies.openParent', { id: parent.id })}
    </Anchor>
  );
}

/** For a vote or an approval: give it, pass the turn to those who owe it, or ask someone. */
function Ask({ review, condition }: Omit<Props, 'version'>): ReactNode {
  const me = useUser()?.id;
  const [isAsking, setAsking] = useState(false);
  const owing = usersIn(condition);
  if (!me) return null;
  const isOwn = owing.length > 0 ? owing.includes(me) : !review.upVotes.includes(me);
  if (me !== review.author && isOwn) {
    const finish = (): void => handlerOf('finishReview')?.();
    return <Action label={t('requirements.remedies.review')} onClick={finish} />;
  }

  const hasTurn = (id: string): boolean => review.turns.some(({ user }) => user === id);
  const add = owing.filter((id) => review.participants.includes(id) && !hasTurn(id));
  if (add.length > 0) {
    const input = { params: { id: review.id }, body: { add } };
    const remind = (): void => act(call('PATCH /reviews/:id/turns', input));
    return <Action label={t('requirements.remedies.remind')} onClick={remind} />;
  }
  if (!review.canEditReviewers || owing.some(hasTurn)) return null;
  return (
    <>
      <Action label={t('requirements.remedies.ask')} onClick={() => setAsking(true)} />
      {isAsking && <LazyReviewersDialog review={review} onClose={() => setAsking(false)} />}
    </>
  );
}

/** The action that clears one requirement, if the viewer has one. */
export function Remedy({ review, version, condition }: Props): ReactNode {
  const { id, stack } = review;
  switch (condition.kind) {
    case 'draft': {
      const ready = (): void => setReviewIsDraft(review, false);
      return (
        review.canEditAuthor && <Action label={t('requirements.remedies.ready')} onClick={ready} />
      );
    }
    case 'revision': {
      const body = { transition: 'needsReview', version } as const;
      const askAgain = (): unknown =>
        call('POST /reviews/:id/transitions', { params: { id }, body }).then(
          () => refreshReview(id),
          reportFailure,
        );
      const mayAsk = review.canEditAuthor && 'needsReview' in review.transitions;
      return mayAsk && <Action label={t('requirements.remedies.revised')} onClick={askAgain} />;
    }
    case 'conflict':
      return <UpdateOffer review={review} />;
    case 'parent':
      return condition.status === 'open' && stack && <Parent stack={stack.id} review={review} />;
    case 'tasks':
    case 'threads': {
      const next = (): void => handlerOf('nextUnresolved')?.();
      return <Action label={t('requirements.remedies.next')} onClick={next} />;
    }
    case 'test':
      return !condition.inQueue && <Rerun review={review} title={condition.title} />;
    case 'objection':
      return <ObjectionActions review={id} objector={condition.user} />;
    default:
      return <Ask review={review} condition={condition} />;
  }
}
