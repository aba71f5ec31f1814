import type { Review } from '../../contracts/reviews.ts';
import { runFields } from './automation.ts';
import { collection, Mixed, part, SPARSE, UNIQUE } from './collection.ts';
import { affected } from './teams.ts';

const version = part({
  change: Number,
  user: String,
  time: Number,
  pending: Boolean,
  commit: String,
  base: String,
  digest: String,
  rebased: Boolean,
  difference: Number,
  complexity: Mixed,
  addChangeMode: String,
  source: Number,
});

const participant = part({
  id: String,
  required: Mixed,
  vote: part({ value: Number, version: Number }),
  notificationsDisabled: Boolean,
});

export const reviewSchemas = {
  reviews: collection<Review>(
    {
      id: Number,
      depot: String,
      branch: String,
      source: part({ kind: String, name: String }),
      author: String,
      description: String,
      state: String,
      pending: Boolean,
      draft: Boolean,
      versions: [version],
      projects: [affected],
      participants: [participant],
      approvals: [part({ user: String, version: Number })],
      turns: [part({ user: String, reason: String, by: String, since: Number })],
      stack: part({ id: String, position: Number }),
      parent: part({ id: Number, status: String }),
      drift: part({ files: [String], count: Number }),
      checked: part({ time: Number, head: String }),
      testRuns: [part(runFields)],
      testsFailing: Boolean,
      deployment: Mixed,
      commitWhenReady: String,
      commitStatus: Mixed,
      comments: part({ open: Number, archived: Number, openTasks: Number }),
      created: Number,
      updated: Number,
      revision: Number,
    },
    [{ id: 1 }, UNIQUE],
    [{ state: 1, pending: 1, id: -1 }],
    [{ author: 1, id: -1 }],
    [{ 'participants.id': 1, id: -1 }],
    [{ 'projects.id': 1, id: -1 }],
    [{ 'turns.user': 1 }],
    [{ 'versions.change': 1 }],
    [{ 'versions.source': 1 }],
    [{ updated: -1, id: -1 }],
    [{ depot: 1, branch: 1, id: -1 }],
    [{ 'source.name': 1 }, SPARSE],
    [{ 'stack.id': 1 }, SPARSE],
    [{ 'parent.id': 1 }, SPARSE],
  ),
};
