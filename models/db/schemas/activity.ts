import type { Activity } from '../../contracts/activity.ts';
import { collection, Mixed, SPARSE, UNIQUE } from './collection.ts';
import { affected } from './teams.ts';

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
    [{ streams: 1, id: -1 }],
    [{ topic: 1 }],
    [{ type: 1, id: -1 }],
    [{ change: 1 }],
    [{ 'details.comment': 1 }, SPARSE],
  ),
};
