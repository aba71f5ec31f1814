import { Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ReviewCommit } from '../../../../models/contracts/reviews/commits.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { useCall } from '../../../api/use-call.ts';
import { Problem, Unloaded } from '../../../ui/States.tsx';
import classes from './commits.module.css';

const SHORT_COMMIT = 10;
const NAMED_PATHS = 10;

function Entry({ commit, author, authorEmail, message }: ReviewCommit): ReactNode {
  const { title, body } = splitDescription(message);
  return (
    <li>
      <Text size="sm" fw={500}>
        <bdi>{title || t('review.untitled')}</bdi>
      </Text>
      <Text size="xs" c="dimmed">
        <code>{commit.slice(0, SHORT_COMMIT)}</code> <bdi>{author}</bdi> &lt;{authorEmail}&gt;
      </Text>
      {body && <div className={classes.body}>{body}</div>}
    </li>
  );
}

/** The commits of a version, oldest first. */
export function CommitList({ review, version }: { review: number; version: number }): ReactNode {
  const list = useCall('GET /reviews/:id/commits', { params: { id: review }, query: { version } });
  if (!list.data) return <Unloaded of={list} />;
  const { commits, undonePaths } = list.data;
  const named = undonePaths.slice(0, NAMED_PATHS).join(', ');
  const paths = undonePaths.length > NAMED_PATHS ? `${named}, …` : named;
  return (
    <>
      {paths && <Problem>{t('commits.undone', { count: undonePaths.length, paths })}</Problem>}
      <ol className={classes.list} aria-label={t('commits.title')}>
        {commits.map((one) => (
          <Entry key={one.commit} {...one} />
        ))}
      </ol>
    </>
  );
}
