import { t } from 'i18next';
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TestStatus } from '../../../../models/contracts/automation/test-runs.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { overallStatus } from '../../../../models/rules/automation/test-runs.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { TestsMark } from '../../../ui/marks/RunMark.tsx';
import classes from './review.module.css';

interface Props {
  review: ReviewView;
  /** The one on screen. */
  version: number;
}

function Status({ status }: { status: TestStatus | null }): ReactNode {
  if (!status) return null;
  return (
    <span className={classes.tests}>
      <FlaskConical />
      <TestsMark status={status} />
      <span aria-hidden>{t(`runs.overall.${status}`)}</span>
    </span>
  );
}

function OlderStatus({ review, version }: Props): ReactNode {
  const runs = useRoom('testruns', `${review.id}/${version}`).data?.testruns ?? [];
  return <Status status={overallStatus(runs)} />;
}

/** How the tests of the version on screen stand, for the bar. */
export function TestsStatus({ review, version }: Props): ReactNode {
  if (version !== review.versions.length) return <OlderStatus review={review} version={version} />;
  return <Status status={review.testStatus} />;
}
