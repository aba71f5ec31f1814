import type { Activity } from '../../contracts/feeds/activity.ts';
import { collection, Mixed, SPARSE, UNIQUE } from './collection.ts';
import { affected } from './teams.ts';

export const BY_STREAM = { streams: 1, type: 1, id: -1 } as const;
export const BY_TYPE = { type: 1, id: -1 } as const;

export const activitySchemas = {
  activity: collection<Activity>(
    {
      id: Number,
      type: { type: String },
      user: String,
      behalfOf: String,
      action: String,
      target: String,
      preposition: String,
      description: String,
      topic: String,
      depot: String,
      change: Number,
      projects: [affected],
      depotFile: String,
      details: Mixed,
      url: String,
      streams: [String],
      time: Number,
    },
    [{ id: 1 }, UNIQUE],
    [BY_STREAM],
    [{ topic: 1 }],
    [BY_TYPE],
    [{ change: 1 }],
    [{ 'details.comment': 1 }, SPARSE],
  ),
};
