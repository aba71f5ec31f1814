import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { LeaderView, Present } from '../models/contracts/reviews/presence.ts';
import type { FeedEvent } from './feed.ts';
import type { Identity, RoomPeople } from './host.ts';

/** How many subscriptions follow a change of access before other work gets a turn. */
const FLUSHED_AT_ONCE = 100;
/** Slow ones hold up the rest no longer than this. */
const PATIENCE_MS = 20;

interface Member {
  room: string;
  who: Identity | null;
  /** Queues an event. `flush` sends it, and so does anything else that is shown later. */
  queue(entry: FeedEvent): void;
  flush(): Promise<void>;
  showPeople(people: RoomPeople): void;
  showView(view: LeaderView): void;
}

/** Knows who is in which room of this process, and hands each event to those it concerns. */
export class Hub {
  readonly #rooms = new Map<string, Set<Member>>();
  /** Those that have a change of access waiting. */
  readonly #due = new Set<Member>();
  #isFlushing = false;

  add(member: Member): void {
    const members = this.#rooms.get(member.room) ?? new Set();
    this.#rooms.set(member.room, members.add(member));
  }

  remove(member: Member): void {
    const members = this.#rooms.get(member.room);
    members?.delete(member);
    if (members?.size === 0) this.#rooms.delete(member.room);
  }

  has(room: string): boolean {
    return this.#rooms.has(room);
  }

  showPeople(room: string, people: Present[]): void {
    const message = { room, people };
    for (const member of this.#rooms.get(room) ?? []) member.showPeople(message);
  }

  showView(view: LeaderView): void {
    for (const member of this.#rooms.get(view.room) ?? []) member.showView(view);
  }

  publish(entry: FeedEvent, concerned: readonly string[]): void {
    if (entry.event.type === 'access.changed') {
      this.#publishAccess(entry, entry.event.data.user);
      return;
    }
    for (const room of concerned) {
      for (const member of this.#rooms.get(room) ?? []) {
        member.queue(entry);
        void member.flush();
      }
    }
  }

  /** Every subscription has it before its next event, but an idle one can take its time. */
  #publishAccess(entry: FeedEvent, onlyFor: string | null): void {
    for (const members of this.#rooms.values()) {
      for (const member of members) {
        if (onlyFor !== null && member.who?.user !== onlyFor) continue;
        member.queue(entry);
        this.#due.add(member);
      }
    }
    void this.#flushDue();
  }

  async #flushDue(): Promise<void> {
    if (this.#isFlushing) return;
    this.#isFlushing = true;
    let flushing: Promise<void>[] = [];
    for (const member of this.#due) {
      this.#due.delete(member);
      if (flushing.push(member.flush()) < FLUSHED_AT_ONCE) continue;
      // Going on at once would have them all wait for one read, and then wake together.
      await Promise.race([Promise.all(flushing), sleep(PATIENCE_MS)]);
      await nextTurn();
      flushing = [];
    }
    this.#isFlushing = false;
  }
}
