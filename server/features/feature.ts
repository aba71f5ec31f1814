import type { Tables } from '../../models/db/database.ts';
import type { Context } from '../core/context.ts';
import type { Eraser } from '../core/erasure.ts';
import type { Preloader } from '../core/late-projection.ts';
import type { Broadcasts, RoomDefinitions } from '../core/live.ts';
import type { Reactions } from '../core/reactions.ts';
import type { OutcomeHandlers } from '../depot/outcomes.ts';
import type { PushOption } from '../depot/push-options.ts';
import type { Route } from '../http/route.ts';
import type { TaskHandlers } from '../queue/tasks.ts';

/** Work that every process repeats by itself. */
interface PeriodicJob {
  everySeconds: number;
  run(system: Context): Promise<unknown>;
}

/** All that a feature adds to the server. Each declares its own in its `feature.ts`. */
export interface Feature {
  /** The collections that it alone writes. Any feature may read them. */
  owns?: readonly (keyof Tables)[];
  /** Calls of the API. */
  routes?: readonly Route[];
  /** Calls that share their paths with pages. */
  pageRoutes?: readonly Route[];
  rooms?: Partial<RoomDefinitions>;
  broadcasts?: Broadcasts;
  reactions?: readonly Reactions[];
  projection?: Reactions;
  preload?: Preloader;
  outcomes?: Partial<OutcomeHandlers>;
  /** By their names. */
  pushOptions?: Record<string, PushOption>;
  tasks?: Partial<TaskHandlers>;
  periodicJobs?: readonly PeriodicJob[];
  erase?: Eraser;
}
