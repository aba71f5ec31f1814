import { Button } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useMemo, useState } from 'react';
import { useLocation, useParams } from 'react-router';
import type { Comment } from '../../../models/contracts/comments/comments.ts';
import type { JobView } from '../../../models/contracts/jobs/jobs.ts';
import { countStanding, threadsOf } from '../../../models/rules/comments/threads.ts';
import { jobId } from '../../../models/rules/jobs/jobs.ts';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { askToLogIn, useUser } from '../../api/session.ts';
import { useCall } from '../../api/use-call.ts';
import { useComposerSlots } from '../../sync/composers.ts';
import { useRoom } from '../../sync/rooms.ts';
import { Markdown } from '../../ui/markdown/Markdown.tsx';
import { Page, Toolbar, WithSidebar } from '../../ui/Page.tsx';
import { NotFoundPage } from '../../ui/ProblemPages.tsx';
import { Person } from '../../ui/people/Person.tsx';
import { Unloaded } from '../../ui/States.tsx';
import { TabLinks } from '../../ui/TabLinks.tsx';
import { Time } from '../../ui/Time.tsx';
import { FinishReviewButton } from '../comments/drafts/FinishReviewButton.tsx';
import { CommentsTab } from '../comments/tab/CommentsTab.tsx';
import { NewComments } from '../comments/threads/NewComments.tsx';
import { ActivityFeed } from '../feeds/activity/ActivityFeed.tsx';
import { Status } from './FieldValue.tsx';
import { JobDialog } from './JobDialog.tsx';
import { JobFacts } from './JobFacts.tsx';
import classes from './jobs.module.css';

function Discussion({ job, comments }: { job: JobView; comments: Comment[] }): ReactNode {
  const topic = `jobs/${jobId(job.number)}` as const;
  const { hash } = useLocation();
  const tab = hash === '#activity' ? 'activity' : 'comments';
  const marked = Number(/^#comments,c(\d+)$/.exec(hash)?.[1]) || undefined;
  const threads = useMemo(() => threadsOf(comments), [comments]);
  const composers = useComposerSlots(topic);
  const tabs = [
    { id: 'comments', label: t('comments.title'), count: countStanding(comments) },
    { id: 'activity', label: t('activity.title') },
  ];
  return (
    <div className={classes.discussion}>
      <Toolbar>
        <TabLinks tabs={tabs} current={tab} />
        <FinishReviewButton topic={topic} />
      </Toolbar>
      {tab === 'comments' ? (
        <CommentsTab topic={topic} threads={threads} composers={composers} marked={marked} />
      ) : (
        <ActivityFeed stream={`job-${job.id}`} type={undefined} />
      )}
      <NewComments comments={comments} />
    </div>
  );
}

function Byline({ job }: { job: JobView }): ReactNode {
  return (
    <div className={classes.byline}>
      <Status status={job.status} />
      <span className={classes.id}>{job.id}</span>
      <span>
        {t('jobs.createdBy')} <Person id={job.createdBy} /> <Time at={job.created} />
      </span>
      {job.revision > 1 && (
        <span>
          {t('jobs.modifiedBy')} <Person id={job.modifiedBy} /> <Time at={job.modified} />
        </span>
      )}
    </div>
  );
}

function LiveJob({ number }: { number: number }): ReactNode {
  const user = useUser();
  const [isEditing, setEditing] = useState(false);
  const all = useRoom('jobs');
  const room = useRoom('job', number);
  const loaded = useCall('GET /jobs/:id', { params: { id: number } }, all.data?.mark);
  // A read that fails must not close the form with what is typed in it.
  const [job, setJob] = useState<JobView | null>(null);
  const [latest] = loaded.data?.jobs ?? [];
  if (latest && latest !== job) setJob(latest);
  if (!job) return <Unloaded of={loaded} />;
  if (!room.data) return <Unloaded of={room} />;
  if (!all.data) return <Unloaded of={all} />;

  const { title, body } = splitDescription(job.description);
  const close = (): void => setEditing(false);
  const edit = (
    <Button variant="default" onClick={() => (user ? setEditing(true) : askToLogIn())}>
      {t('common.edit')}
    </Button>
  );
  return (
    <Page title={title} actions={edit}>
      <Byline job={job} />
      <WithSidebar aside={<JobFacts job={job} {...all.data} />}>
        {body && <Markdown text={body} />}
        <Discussion job={job} comments={room.data.comments} />
      </WithSidebar>
      {isEditing && <JobDialog spec={all.data.spec} job={job} onSaved={close} onClose={close} />}
    </Page>
  );
}

export function JobPage(): ReactNode {
  const number = Number(/^(?:job)?(\d{1,15})$/i.exec(useParams().id ?? '')?.[1]);
  return number ? <LiveJob key={number} number={number} /> : <NotFoundPage />;
}
