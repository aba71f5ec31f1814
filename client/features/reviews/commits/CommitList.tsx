import { Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewCommit } from '../../../../models/contracts/reviews/commits.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { useCall } from '../../../api/use-call.ts';
import { Verified } from '../../../ui/people/Verified.tsx';
import { Problem, Unloaded } from '../../../ui/States.tsx';
import classes from './commits.module.css';

const SHORT_COMMIT = 10;
const NAMED_PATHS = 10;

/** With `to`, its title is a link. */
export function CommitSummary({
  commit,
  author,
  authorEmail,
  message,
  verifiedAs,
  to,
}: ReviewCommit & { to?: string }): ReactNode {
  const { title, body } = splitDescription(message);
  const name = <bdi>{title || t('review.untitled')}</bdi>;
  return (
    <>
      <Text size="sm" fw={500}>
        {to ? <Link to={to}>{name}</Link> : name}
      </Text>
      <Text size="xs" c="dimmed">
        <code>{commit.slice(0, SHORT_COMMIT)}</code> <bdi>{author}</bdi> &lt;{authorEmail}&gt;{' '}
        <Verified by={verifiedAs} />
      </Text>
      {body && <div className={classes.body}>{body}</div>}
    </>
  );
}

interface Props {
  review: number;
  version: number;
  /** Whether each commit leads to its diff. */
  linked?: boolean;
}

/** The commits of a version, oldest first. */
export function CommitList({ review, version, linked }: Props): ReactNode {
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
          <li key={one.commit}>
            <CommitSummary
              {...one}
              to={linked ? `/reviews/${review}/v${version}/${one.commit}` : undefined}
            />
          </li>
        ))}
      </ol>
    </>
  );
}
