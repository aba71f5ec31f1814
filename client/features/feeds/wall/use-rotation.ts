import { useCallback, useEffect, useState } from 'react';
import type { Rotation } from '../../../../models/rules/feeds/wall.ts';

interface Turning {
  /** The walls that have something to show, in their order. The others are skipped. */
  showable: string[];
  current: string;
  report(wall: string, isShowable: boolean): void;
  advance(): void;
}

export function useRotation({ walls, seconds }: Rotation, isPaused: boolean): Turning {
  const [reported, setReported] = useState<Record<string, boolean>>({});
  const [wanted, setWanted] = useState(walls[0]);
  const report = useCallback(
    (wall: string, isShowable: boolean) => setReported((all) => ({ ...all, [wall]: isShowable })),
    [],
  );

  const showable = walls.filter((wall) => reported[wall]);
  const current = showable.find((wall) => wall === wanted) ?? showable[0] ?? walls[0] ?? 'global';
  const next = showable[(showable.indexOf(current) + 1) % showable.length];
  useEffect(() => {
    if (isPaused || next === undefined) return;
    const timer = setTimeout(() => setWanted(next), seconds * 1000);
    return (): void => clearTimeout(timer);
  }, [next, seconds, isPaused]);
  return { showable, current, report, advance: () => setWanted(next) };
}
