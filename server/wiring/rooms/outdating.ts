// What a change of the directory means for a viewer whose own rights are as before.
import type { Snapshot } from '../../../models/contracts/rooms.ts';
import { DirectoryChange } from '../../../models/rules/people/directory-change.ts';
import { rightsKeyOf } from '../../access/viewer-cache-key.ts';
import type { Context } from '../../core/context.ts';
import type { RoomEvent } from './dispatch.ts';
import type { Room, Round } from './round.ts';

const events = new WeakMap<DirectoryChange, Map<string, RoomEvent>>();
const texts = new WeakMap<Snapshot, string>();

/** Whether the room is that of a project or a group which is gone. */
export function losesOwner({ key }: Room, change: DirectoryChange): boolean {
  return (
    change.removedProjects.some((id) => key === `project-${id}`) ||
    change.removedGroups.some((id) => key === `group-${id}`)
  );
}

/** Null for a room that has no event for it. Viewers who are alike get the same object. */
export function eventOfChange(
  viewer: Context,
  { name, definition }: Room,
  change: DirectoryChange,
): RoomEvent | null {
  if (!definition.eventFor || change.before.revision === change.after.revision) return null;
  const known = events.get(change) ?? new Map<string, RoomEvent>();
  const cacheKey = `${name} ${rightsKeyOf(viewer.actor)}`;
  const event = known.get(cacheKey) ?? { room: name, ...definition.eventFor(viewer, change) };
  events.set(change, known.set(cacheKey, event));
  return event;
}

export function mayDiffer({ definition }: Room, change: DirectoryChange): boolean {
  return !change.isCosmetic && !definition.showsOnlyRights && !definition.eventFor;
}

function textOf(snapshot: Snapshot): string {
  const text = texts.get(snapshot) ?? JSON.stringify(snapshot);
  texts.set(snapshot, text);
  return text;
}

/**
 * Whether the room looks different under the directories of two viewers. The round may be later
 * than the change: whatever was written in between is sent whole, under the new directory.
 */
export async function differs(
  round: Round,
  room: Room,
  before: Context,
  after: Context,
): Promise<boolean> {
  const change = DirectoryChange.between(before.actor.directory, after.actor.directory);
  if (await room.definition.isOutdatedBy?.(round.within(after), room.key, change)) return true;
  return textOf(await round.snapshot(before, room)) !== textOf(await round.snapshot(after, room));
}
