import { t } from 'i18next';
import { Check, CircleDashed, LoaderCircle, type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunStatus, TestStatus } from '../../../models/contracts/automation/test-runs.ts';

const MARKS: Record<RunStatus, [LucideIcon, tone: string]> = {
  notstarted: [CircleDashed, 'muted'],
  running: [LoaderCircle, 'info'],
  pass: [Check, 'good'],
  fail: [X, 'bad'],
};

export function RunMark({ status, label }: { status: RunStatus; label: string }): ReactNode {
  const [Icon, tone] = MARKS[status];
  return (
    <Icon role="img" aria-label={label} color={`var(--${tone})`}>
      <title>{label}</title>
    </Icon>
  );
}

/** How all the tests of a review stand. */
export function TestsMark({ status }: { status: TestStatus | null }): ReactNode {
  return status && <RunMark status={status} label={t(`runs.overall.${status}`)} />;
}
