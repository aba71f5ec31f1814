import { useThrottledValue } from '@mantine/hooks';
import { memo, type ReactNode } from 'react';
import type { Wall } from '../../../models/contracts/wall.ts';
import { Charts } from './Charts.tsx';
import { Activity, Pairings, Waiting } from './Lists.tsx';
import { useMinute } from './time.ts';
import classes from './wall.module.css';

/** A burst of events is drawn in steps that an eye can follow. */
const DRAW_MS = 500;

const Panels = memo(function Panels({ wall }: { wall: Wall }): ReactNode {
  const now = useMinute();
  return (
    <div className={classes.board}>
      <Waiting reviews={wall.waiting} count={wall.waitingCount} now={now} />
      <Activity items={wall.activity} />
      <Charts tallies={wall.tallies} now={now} />
      <Pairings pairings={wall.pairings} />
    </div>
  );
});

export function Board({ wall }: { wall: Wall }): ReactNode {
  return <Panels wall={useThrottledValue(wall, DRAW_MS)} />;
}
