import { Group } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { branchRoot } from '../../../../models/rules/repositories/depot-path.ts';
import { shownBodyOf } from '../../../../models/rules/reviews/descriptions.ts';
import { LineCounts } from '../../../diff/common/FileMarks.tsx';
import { commitStatusOf } from '../../../sync/review-view.ts';
import { StateChip } from '../../../ui/marks/StateMark.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { ProjectLinks } from '../../../ui/people/ProjectLinks.tsx';
import { Problem } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { CommitWhenReady } from '../../automation/CommitWhenReady.tsx';
import { Description } from '../../comments/description/Description.tsx';
import { TaskSummary } from '../../comments/tasks/TaskSummary.tsx';
import {
  DescriptionComments,
  DescriptionToggle,
} from '../../comments/threads/DescriptionComments.tsx';
import { NextUnresolvedButton } from '../../comments/threads/NextUnresolvedButton.tsx';
import { SendNow } from '../../comments/threads/SendNow.tsx';
import { LinkedJobs } from '../../jobs/LinkedJobs.tsx';
import { EditMenu } from '../management/EditMenu.tsx';
import { Requirements } from '../management/Requirements.tsx';
import { TurnMark } from '../management/ReviewerMarks.tsx';
import { PrivateMark } from '../privacy/PrivateMark.tsx';
import { QueuePlace } from '../queue/QueuePlace.tsx';
import { CopyMenu } from '../rework/CopyMenu.tsx';
import { StackChain } from '../rework/StackChain.tsx';
import { UpdateOffer } from '../rework/UpdateOffer.tsx';
import { BypassNote, BypassOffer } from './Bypass.tsx';
import { CommitProblem } from './CommitProblem.tsx';
import { Heading } from './Heading.tsx';
import classes from './review.module.css';
import { Sidebar } from './Sidebar.tsx';

export function ReviewHeading({
  review,
  version,
  children,
}: {
  review: ReviewView;
  /** The one on screen. */
  version: number;
  /** The choice of versions. */
  children: ReactNode;
}): ReactNode {
  const { lines_added, lines_edited, lines_deleted } = review.complexity;
  const [isDiscussing, setDiscussing] = useState(false);
  const hasBody = shownBodyOf(review.description) !== '' || Boolean(review.attachments?.length);
  const status = commitStatusOf(review);
  const commit = review.pending ? undefined : review.commits.at(-1);

  const facts = (
    <>
      <span aria-live="polite">
        <StateChip review={review} />
      </span>
      <Group gap={4} wrap="nowrap" miw={0}>
        <Principal id={review.author} linked />
        <TurnMark review={review} id={review.author} />
      </Group>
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
      <ProjectLinks projects={review.projects} />
      <PrivateMark review={review} />
      <LinkedJobs id={review.id} isCommitted={!review.pending} />
    </>
  );
  const menus = (
    <>
      {commit && review.canUpdate && <CopyMenu kind="reviews" original={review} />}
      <EditMenu review={review} />
    </>
  );
  return (
    <Heading
      name={t('review.name', { id: review.id })}
      description={review.description}
      content={hasBody ? <Description review={review} /> : undefined}
      facts={facts}
      menus={menus}
      aside={<Sidebar review={review} version={version} />}
    >
      <Requirements review={review}>
        {status?.queued ? (
          <QueuePlace review={review} />
        ) : (
          <>
            <UpdateOffer review={review} /> <CommitWhenReady review={review} version={version} />{' '}
            <BypassOffer review={review} version={version} />
          </>
        )}
      </Requirements>
      {review.stack && <StackChain stack={review.stack.id} review={review} version={version} />}
      {review.exposesPrivate && <Problem>{t('manage.exposesPrivate')}</Problem>}
      {status?.bypass && <BypassNote status={status} />}
      {status?.error && (
        <CommitProblem
          reason={t('review.commitFailed', { reason: status.error })}
          url={status.url}
        />
      )}
      <div className={classes.controls}>
        <div>{children}</div>
        <div>
          <SendNow review={review.id} />
          <NextUnresolvedButton topic={`reviews/${review.id}`} />
          <TaskSummary review={review.id} />
          <DescriptionToggle review={review.id} isOpen={isDiscussing} onChange={setDiscussing} />
        </div>
      </div>
      {isDiscussing && <DescriptionComments review={review.id} />}
    </Heading>
  );
}
