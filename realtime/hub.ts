import type { LeaderView, Present } from '../models/contracts/reviews/presence.ts';
import type { FeedEvent } from './feed.ts';
import type { Identity, RoomPeople } from './host.ts';

interface Member {
  room: string;
  who: Identity | null;
  push(entry: FeedEvent): void;
  showPeople(people: RoomPeople): void;
  showView(view: LeaderView): void;
}

/** Knows who is in which room of this process, and hands each event to those it concerns. */
export class Hub {
  readonly #rooms = new Map<string, Set<Member>>();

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
    const { event } = entry;
    const rooms = event.type === 'access.changed' ? [...this.#rooms.keys()] : concerned;
    const onlyFor = event.type === 'access.changed' ? event.data.user : null;
    for (const room of rooms) {
      for (const member of this.#rooms.get(room) ?? []) {
        if (onlyFor === null || member.who?.user === onlyFor) member.push(entry);
      }
    }
  }
}
