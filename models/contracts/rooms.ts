import { z } from 'zod';
import type { CommentView } from './comments/comments.ts';
import type { LiveEvent } from './events.ts';
import type { ActivityView } from './feeds/activity.ts';
import type { GroupView } from './people/groups.ts';
import type { ProjectView } from './people/projects.ts';
import type { UserView } from './people/users.ts';
import type { DepotView } from './repositories/depots.ts';
import type { ReviewSummary, ReviewTab, ReviewView } from './reviews/reviews.ts';

/** The snapshot of each kind of room. A room is named `<kind>` or `<kind>:<key>`. */
export interface Snapshots {
  review: { review: ReviewView; comments: CommentView[] };
  change: { comments: CommentView[] };
  job: { comments: CommentView[] };
  /** The newest reviews, newest first. */
  reviews: { reviews: ReviewSummary[]; counts: Record<ReviewTab, number> };
  /** The newest activity, newest first. */
  stream: { activity: ActivityView[] };
  depots: { depots: DepotView[] };
  directory: { revision: string; projects: ProjectView[]; groups: GroupView[] };
  user: { user: UserView };
  followers: { followers: string[] };
}

export type RoomKind = keyof Snapshots;
export type Snapshot = Snapshots[RoomKind];

export const RoomRequest = z.object({ room: z.string().max(200) });
export type RoomRequest = z.infer<typeof RoomRequest>;

export const SocketAuth = z.object({ user: z.string(), token: z.string() });

/** In place of a user, the secret of a wall's display link. */
export const DisplayAuth = z.object({ display: z.string() });

/** `code` is the HTTP status that the same refusal would have. */
export interface RoomRefusal {
  error: string;
  code: number;
}

export type SubscribeReply = { ok: true; snapshot: Snapshot } | ({ ok: false } & RoomRefusal);

export interface ClientMessages {
  subscribe(request: RoomRequest, acknowledge: (reply: SubscribeReply) => void): void;
  unsubscribe(request: RoomRequest): void;
}

export interface ServerMessages {
  event(event: LiveEvent & { room: string }): void;
  /** What the viewer may see or do has changed. Events go on, but a new snapshot is due. */
  outdated(notice: RoomRequest): void;
  /** The subscription is over, because the viewer may no longer see the room. */
  evicted(notice: RoomRequest & RoomRefusal): void;
}
