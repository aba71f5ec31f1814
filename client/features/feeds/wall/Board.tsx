import { t } from 'i18next';
import { CircleCheck } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { Wall, WallPanel } from '../../../../models/contracts/feeds/wall.ts';
import { arrange } from '../../../../models/rules/feeds/wall-layout.ts';
import { FirstReview, firstChartDay, Throughput } from './Charts.tsx';
import { Branches, Queue } from './Landing.tsx';
import { Activity, type PanelProps, Together, Waiting } from './Lists.tsx';
import { useMinute } from './time.ts';
import classes from './wall.module.css';

const PANELS: Record<WallPanel, ComponentType<PanelProps>> = {
  branches: Branches,
  waiting: Waiting,
  queue: Queue,
  together: Together,
  activity: Activity,
  throughput: Throughput,
  firstReview: FirstReview,
};

export function Board({ wall }: { wall: Wall }): ReactNode {
  const now = useMinute();
  const { hasBranches, columns, charts, hasTrend } = arrange(wall, firstChartDay(now));
  function draw(kind: WallPanel): ReactNode {
    const Drawn = PANELS[kind];
    return <Drawn key={kind} wall={wall} now={now} />;
  }
  return (
    <div className={classes.board}>
      {hasBranches && draw('branches')}
      {columns.length === 0 ? (
        <p className={classes.quiet}>
          <CircleCheck /> {t('wall.quiet')}
        </p>
      ) : (
        <div className={classes.columns}>
          {columns.map((lists, place) => (
            <div key={place === 0 ? 'first' : 'second'}>
              {lists.map(draw)}
              {place === 0 && charts.length > 0 && (
                <div className={classes.charts} data-sparse={!hasTrend || undefined}>
                  {charts.map(draw)}
                </div>
              )}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
