// Lets viewers share one presented event. Rules use a user's id only to look for it, in the
// directory or in the resource. So two users get the same answer from every rule if the resource
// names neither, and the directory names both in the same lists.
import type { Directory } from '../../models/rules/people/directory.ts';
import type { Actor } from '../core/context.ts';

type Places = Map<string, string>;

/** Records, for each string inside `value`, the paths of the fields and lists that hold it. */
function notePlaces(places: Places, value: unknown, place: string): void {
  if (typeof value === 'string') {
    places.set(value, `${places.get(value) ?? ''} ${place}`);
  } else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of value instanceof Map ? value : Object.entries(value)) {
      const isInList = Array.isArray(value) && typeof inner === 'string';
      notePlaces(places, inner, isInList ? place : `${place}/${key}`);
    }
  }
}

function placesIn(value: object): Places {
  const places: Places = new Map();
  notePlaces(places, value, '');
  return places;
}

const directories = new WeakMap<Directory, Places>();
const standings = new WeakMap<Actor, string>();

/** A key for everything about an actor except their id. */
function standingOf(actor: Actor): string {
  const known = standings.get(actor);
  if (known) return known;

  const { id, directory, ...rights } = actor;
  const places = directories.get(directory) ?? placesIn(directory);
  directories.set(directory, places);
  const listed = id === null ? null : (places.get(id) ?? '');
  const standing = JSON.stringify([rights, directory.revision, listed]);
  standings.set(actor, standing);
  return standing;
}

/** Gives actors the same key if no rule about `resource` can tell them apart. */
export function viewerCacheKeys(subject: object): (actor: Actor) => string {
  const named = placesIn(subject);
  return (actor) =>
    actor.id !== null && named.has(actor.id) ? standingOf(actor) + actor.id : standingOf(actor);
}
