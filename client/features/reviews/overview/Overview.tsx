import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { shownBodyOf } from '../../../../models/rules/reviews/descriptions.ts';
import { LineCounts } from '../../../diff/common/FileMarks.tsx';
import { commitStatusOf } from '../../../sync/review-view.ts';
import { BranchName, CommitId } from '../../../ui/GitNames.tsx';
import { StateChip } from '../../../ui/marks/StateMark.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { ProjectLinks } from '../../../ui/people/ProjectLinks.tsx';
import { Problem } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { CommitWhenReady } from '../../automation/CommitWhenReady.tsx';
import { Description } from '../../comments/description/Description.tsx';
import { TaskSummary } from '../../comments/tasks/TaskSummary.tsx';
import { SendNow } from '../../comments/threads/SendNow.tsx';
import { LinkedJobs } from '../../jobs/LinkedJobs.tsx';
import { BypassNote, BypassOffer } from '../actions/Bypass.tsx';
import { CommitProblem } from '../actions/CommitProblem.tsx';
import { useNextStep } from '../actions/next-step.ts';
import { PatchMenu } from '../commits/PatchMenu.tsx';
import { EditMenu } from '../management/EditMenu.tsx';
import { Requirements } from '../management/Requirements.tsx';
import { TurnMark } from '../management/ReviewerMarks.tsx';
import { PrivateMark } from '../privacy/PrivateMark.tsx';
import { QueuePlace } from '../queue/QueuePlace.tsx';
import { CopyMenu } from '../rework/CopyMenu.tsx';
import { UpdateOffer } from '../rework/UpdateOffer.tsx';
import classes from './overview.module.css';
import { Sidebar } from './Sidebar.tsx';
import { Summary } from './Summary.tsx';

interface Props {
  review: ReviewView;
  /** The one on screen. */
  version: number;
}

function Facts({ review, version }: Props): ReactNode {
  const shown = review.versions[version - 1];
  const { lines_added, lines_edited, lines_deleted } = (shown ?? review).complexity;
  const change = review.pending ? undefined : review.commits.at(-1);
  return (
    <>
      <div className={classes.state}>
        <span aria-live="polite">
          <StateChip review={review} />
        </span>
        <PrivateMark review={review} />
        <div>
          {change && review.canUpdate && <CopyMenu kind="reviews" original={review} />}
          <EditMenu review={review} />
        </div>
      </div>
      <div className={classes.author}>
        <Principal id={review.author} linked />
        <TurnMark review={review} id={review.author} />
        <Time at={review.created} />
      </div>
      <LineCounts added={lines_added + lines_edited} removed={lines_deleted + lines_edited} />
      <span>
        {review.source && <code>{review.source.name} </code>}
        {t('review.into')} <BranchName depot={review.depot} branch={review.branch} />
      </span>
      {shown && <CommitId id={shown.commit} />}
      {change && <Link to={`/changes/${change}`}>{t('review.committedAs', { change })}</Link>}
      {commitStatusOf(review)?.status === 'Committing' && <span>{t('review.committing')}</span>}
      <ProjectLinks projects={review.projects} />
    </>
  );
}

function Readiness({ review, version }: Props): ReactNode {
  const status = commitStatusOf(review);
  const isMainAction = useNextStep(review)?.kind === 'commitWhenReady';
  const hasConflict = review.blockers.some(({ kind }) => kind === 'conflict');
  return (
    <>
      <Requirements review={review} version={version}>
        {status?.queued ? (
          <QueuePlace review={review} />
        ) : (
          <>
            {!hasConflict && <UpdateOffer review={review} />}{' '}
            <CommitWhenReady review={review} version={version} asks={!isMainAction} />{' '}
            <BypassOffer review={review} version={version} />
          </>
        )}
      </Requirements>
      {review.exposesPrivate && <Problem>{t('manage.exposesPrivate')}</Problem>}
      {status?.bypass && <BypassNote status={status} />}
      {status?.error && (
        <CommitProblem
          reason={t('review.commitFailed', { reason: status.error })}
          url={status.url}
        />
      )}
    </>
  );
}

interface Slots {
  /** The choice of versions and commits. */
  versions: ReactNode;
  /** What is new about the version on screen. */
  news: ReactNode;
  /** Opens the threads on the description. */
  discussion: ReactNode;
}

/** The column beside a review's diff: what it is, what it still needs, and who is on it. */
export function Overview({ versions, news, discussion, ...props }: Props & Slots): ReactNode {
  const { id, description, attachments = [] } = props.review;
  const hasBody = shownBodyOf(description) !== '' || attachments.length > 0;
  return (
    <>
      <Summary
        description={description}
        content={hasBody ? <Description review={props.review} /> : undefined}
        facts={<Facts {...props} />}
      >
        {discussion}
        <TaskSummary review={id} />
        <SendNow review={id} />
      </Summary>
      <div className={classes.row}>{news}</div>
      <Readiness {...props} />
      <Sidebar {...props} />
      <div className={classes.row}>{versions}</div>
      <div className={classes.facts}>
        <PatchMenu page={`/reviews/${id}/v${props.version}`} />
        <LinkedJobs id={id} isCommitted={!props.review.pending} />
      </div>
    </>
  );
}
