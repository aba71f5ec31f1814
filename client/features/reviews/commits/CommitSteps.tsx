import { Button, Group, Paper, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCall } from '../../../api/use-call.ts';
import { CommitSummary } from './CommitList.tsx';

interface Props {
  review: number;
  version: number;
  /** The one on screen. */
  commit: string;
}

/** Says which commit is being read, and leads to the others. */
export function CommitSteps({ review, version, commit }: Props): ReactNode {
  const list = useCall('GET /reviews/:id/commits', { params: { id: review }, query: { version } });
  const commits = list.data?.commits ?? [];
  const index = commits.findIndex((one) => one.commit === commit);
  const [previous, shown, next] = [commits[index - 1], commits[index], commits[index + 1]];
  const whole = `/reviews/${review}/v${version}`;

  function link(label: string, to: string): ReactNode {
    return (
      <Button component={Link} to={to} variant="default" h={24} px={8} td="none">
        {label}
      </Button>
    );
  }

  return (
    <Paper
      component="section"
      aria-label={t('commits.shown')}
      withBorder
      p={12}
      mx="var(--edge)"
      my={8}
    >
      <Group gap={8} mb={4}>
        {shown && (
          <Text size="sm" c="dimmed">
            {t('commits.place', { number: index + 1, total: commits.length })}
          </Text>
        )}
        {link(t('commits.whole'), whole)}
        {shown && previous && link(t('commits.previous'), `${whole}/${previous.commit}`)}
        {shown && next && link(t('commits.next'), `${whole}/${next.commit}`)}
      </Group>
      {shown && <CommitSummary {...shown} />}
    </Paper>
  );
}
