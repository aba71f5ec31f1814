import type { ReactNode } from 'react';
import type { Wall } from '../../../../models/contracts/feeds/wall.ts';
import { Charts } from './Charts.tsx';
import { Activity, Pairings, Waiting } from './Lists.tsx';
import { useMinute } from './time.ts';
import classes from './wall.module.css';

export function Board({ wall }: { wall: Wall }): ReactNode {
  const now = useMinute();
  return (
    <div className={classes.board}>
      <Waiting reviews={wall.waiting} count={wall.waitingCount} now={now} />
      <Activity items={wall.activity} />
      <Charts tallies={wall.tallies} now={now} />
      <Pairings pairings={wall.pairings} />
    </div>
  );
}
