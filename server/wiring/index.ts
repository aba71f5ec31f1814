// Gathers what the features declare, by kind.

import { pageRoutes as swarmPageRoutes } from '../compat/index.ts';
import type { RoomDefinitions } from '../core/live.ts';
import type { OutcomeHandlers } from '../depot/outcomes.ts';
import type { Feature } from '../features/feature.ts';
import { sendLetter } from '../mail/index.ts';
import type { TaskHandlers } from '../queue/tasks.ts';
import { bootstrapRoutes } from './bootstrap/index.ts';
import { features } from './features.ts';

type Table = 'rooms' | 'outcomes' | 'tasks';
type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/** The entries that some feature declares, so that one which none does is a type error below. */
type Declared<Kind extends Table, All> = Pick<
  All,
  keyof All & KeysOf<Extract<(typeof features)[number], Record<Kind, unknown>>[Kind]>
>;

function all<Kind extends keyof Feature>(kind: Kind): NonNullable<Feature[Kind]>[] {
  return features.map((feature: Feature) => feature[kind]).filter((part) => part !== undefined);
}

function merged<Kind extends Table, All>(kind: Kind): Declared<Kind, All> {
  return Object.assign({}, ...all(kind));
}

export const apiRoutes = [...all('routes').flat(), ...bootstrapRoutes];
export const pageRoutes = [...swarmPageRoutes, ...all('pageRoutes').flat()];
export const broadcasts = all('broadcasts');
export const reactions = all('reactions').flat();
export const projections = all('projection');
export const preloaders = all('preload');
export const erasers = all('erase');
export const pushOptions = new Map(all('pushOptions').flatMap((byName) => Object.entries(byName)));
export const periodicJobs = all('periodicJobs').flat();

export const rooms: RoomDefinitions = merged<'rooms', RoomDefinitions>('rooms');
export const outcomes: OutcomeHandlers = merged<'outcomes', OutcomeHandlers>('outcomes');
export const tasks: TaskHandlers = {
  ...merged<'tasks', TaskHandlers>('tasks'),
  'mail.letter': sendLetter,
};
