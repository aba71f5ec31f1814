// The panels about what lands: the main branches, and their commit queues.

import { t } from 'i18next';
import {
  CircleCheck,
  CircleDashed,
  CircleX,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { BranchHealth, QueuedReview } from '../../../../models/contracts/feeds/wall.ts';
import { MINUTE } from '../../../../models/rules/durations.ts';
import { SHOWN } from '../../../../models/rules/feeds/wall.ts';
import { isBroken, mostPressing } from '../../../../models/rules/feeds/wall-branches.ts';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { Time } from '../../../ui/Time.tsx';
import { Line } from './Line.tsx';
import type { PanelProps } from './Lists.tsx';
import classes from './lists.module.css';
import { nameOnWall } from './names.ts';
import { Panel } from './Panel.tsx';
import { formatSpan } from './time.ts';

type Mark = [LucideIcon, tone: string];

const HEALTH_MARKS: Record<BranchHealth['health'], Mark> = {
  testsFailed: [CircleX, 'bad'],
  deployFailed: [TriangleAlert, 'bad'],
  running: [LoaderCircle, 'info'],
  passing: [CircleCheck, 'good'],
  untested: [CircleDashed, 'muted'],
};

const ENTRY_MARKS: Record<QueuedReview['state'], Mark> = {
  waiting: [CircleDashed, 'muted'],
  testing: [LoaderCircle, 'info'],
  passed: [CircleCheck, 'good'],
  failing: [CircleX, 'bad'],
  conflicting: [TriangleAlert, 'bad'],
};

function BranchTile({ branch }: { branch: BranchHealth }): ReactNode {
  const { health, review, time } = branch;
  const [Icon, tone] = HEALTH_MARKS[health];
  return (
    <li data-broken={isBroken(branch) || undefined}>
      <Icon color={`var(--${tone})`} />
      <div className={classes.words}>
        <p>
          <bdi>{placeName(branch)}</bdi>
        </p>
        <Line>
          <b style={{ color: `var(--${tone})` }}>{t(`wall.health.${health}`)}</b> ·{' '}
          <Time at={time} />
          {review && <bdi>{` · #${review.id} ${review.title}`}</bdi>}
        </Line>
      </div>
    </li>
  );
}

export function Branches({ wall: { branches } }: PanelProps): ReactNode {
  const more = branches.length - SHOWN.branches;
  return (
    <section className={classes.branches} aria-label={t('wall.panels.branches')}>
      <ol>
        {mostPressing(branches, SHOWN.branches).map((branch) => (
          <BranchTile key={branch.depot} branch={branch} />
        ))}
      </ol>
      {more > 0 && <p>{t('wall.more', { count: more })}</p>}
    </section>
  );
}

function QueueRow({ entry, now }: { entry: QueuedReview; now: number }): ReactNode {
  const [Icon, tone] = ENTRY_MARKS[entry.state];
  const wait = now - entry.since;
  return (
    <li>
      <span className={classes.state} data-state={entry.state}>
        <Icon color={`var(--${tone})`} />
      </span>
      <div className={`${classes.words} ${classes.sentence}`}>
        <p dir="auto">{entry.title}</p>
        <Line>
          <b style={{ color: `var(--${tone})` }}>{t(`commitQueue.states.${entry.state}`)}</b> · #
          {entry.id} · <bdi>{nameOnWall(entry.author)}</bdi> · <bdi>{placeName(entry)}</bdi>
        </Line>
      </div>
      {wait >= MINUTE && <span className={classes.since}>{formatSpan(wait)}</span>}
    </li>
  );
}

export function Queue({ wall: { queue }, now }: PanelProps): ReactNode {
  // The head of each branch's queue comes before the second of any.
  const aheadOf = ({ depot, branch, order }: QueuedReview): number =>
    queue.filter((one) => one.depot === depot && one.branch === branch && one.order < order).length;
  const shown = queue.toSorted((a, b) => aheadOf(a) - aheadOf(b)).slice(0, SHOWN.queue);
  const note = t('wall.queued', { count: queue.length });
  return (
    <Panel kind="queue" title={t('wall.panels.queue')} note={note} rows={shown.length}>
      <ol className={classes.rows}>
        {shown.map((entry) => (
          <QueueRow key={entry.id} entry={entry} now={now} />
        ))}
      </ol>
    </Panel>
  );
}
