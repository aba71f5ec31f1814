import { Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { TicketPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { useUser } from '../../api/session.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { lazyDialog } from '../../ui/lazy-part.tsx';
import classes from './jobs.module.css';
import { useLinkedJobs } from './use-linked-jobs.ts';

const JobSelector = lazyDialog(async () => (await import('./JobSelector.tsx')).JobSelector);

/** Among the facts of a change or a review: the jobs that it fixes, and the way to choose them. */
export function LinkedJobs({ id, isCommitted }: { id: number; isCommitted: boolean }): ReactNode {
  const user = useUser();
  const jobs = useLinkedJobs(id);
  const [isChoosing, setChoosing] = useState(false);
  if (!user && !jobs?.length) return null;
  return (
    <span className={classes.linked}>
      {jobs && jobs.length > 0 && t('fixes.fixes')}
      {jobs?.map(({ job, link, description, status }) => (
        <Tooltip
          key={job}
          label={`${splitDescription(description).title} (${status})`}
          multiline
          maw={360}
        >
          <Link to={link}>{job}</Link>
        </Tooltip>
      ))}
      {user && (
        <IconButton small label={t('fixes.link')} onClick={() => setChoosing(true)}>
          <TicketPlus />
          {!jobs?.length && t('fixes.link')}
        </IconButton>
      )}
      {isChoosing && jobs && (
        <JobSelector
          id={id}
          isCommitted={isCommitted}
          linked={jobs}
          onClose={() => setChoosing(false)}
        />
      )}
    </span>
  );
}
