import type { LiveEvent, StoredEvent } from '../../../models/contracts/events.ts';
import { viewerCacheKeys } from '../../access/viewer-cache-key.ts';
import type { Actor, Context } from '../../core/context.ts';
import type { Broadcast, Broadcasts } from '../../core/live.ts';

export type RoomEvent = LiveEvent & { room: string };

interface Route {
  broadcast: Broadcast<StoredEvent>;
  /** By viewer cache key. */
  answers: Map<string, RoomEvent | null>;
}

/** One event on its way out. In each room it is presented once for all viewers who are alike. */
export class Dispatch {
  readonly #event: StoredEvent;
  readonly #routes = new Map<string, Route>();
  #cacheKeyOf: ((actor: Actor) => string) | undefined;

  constructor(event: StoredEvent, all: readonly Broadcasts[]) {
    this.#event = event;
    for (const broadcasts of all) {
      const broadcast: Broadcast<StoredEvent> | undefined = broadcasts[event.type];
      if (!broadcast) continue;
      for (const room of broadcast.rooms(event.data)) {
        this.#routes.set(room, { broadcast, answers: new Map() });
      }
    }
  }

  get rooms(): string[] {
    return [...this.#routes.keys()];
  }

  present(viewer: Context, room: string): RoomEvent | null {
    const route = this.#routes.get(room);
    if (!route) return null;
    const { actor, data } = this.#event;
    this.#cacheKeyOf ??= viewerCacheKeys({ actor, data });
    const cacheKey = this.#cacheKeyOf(viewer.actor);

    let answer = route.answers.get(cacheKey);
    if (answer === undefined) {
      const event = route.broadcast.present(viewer, this.#event, room);
      answer = event && { room, ...event };
      route.answers.set(cacheKey, answer);
    }
    return answer;
  }
}
