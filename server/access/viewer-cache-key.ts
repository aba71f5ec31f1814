// Lets viewers share one presented event. Rules use a user's id only to look for it, in the
// directory or in the resource. So two users get the same answer from every rule if the resource
// names neither, and the directory names both in the same lists.
import type { Directory } from '../../models/rules/people/directory.ts';
import type { Actor } from '../core/context.ts';

type Paths = Map<string, string>;

/** Records, for each string inside `value`, the paths of the fields and lists that hold it. */
function notePaths(paths: Paths, value: unknown, path: string): void {
  if (typeof value === 'string') {
    paths.set(value, `${paths.get(value) ?? ''} ${path}`);
  } else if (value instanceof Set) {
    notePaths(paths, [...value], path);
  } else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of value instanceof Map ? value : Object.entries(value)) {
      const isInList = Array.isArray(value) && typeof inner === 'string';
      notePaths(paths, inner, isInList ? path : `${path}/${key}`);
    }
  }
}

function pathsIn(value: object): Paths {
  const paths: Paths = new Map();
  notePaths(paths, value, '');
  return paths;
}

const directories = new WeakMap<Directory, Paths>();
const rightsKeys = new WeakMap<Actor, string>();

/** A key for everything about an actor except their id. */
export function rightsKeyOf(actor: Actor): string {
  const known = rightsKeys.get(actor);
  if (known) return known;

  const { id, directory, ...rights } = actor;
  const paths = directories.get(directory) ?? pathsIn(directory);
  directories.set(directory, paths);
  const listed = id === null ? null : (paths.get(id) ?? '');
  const key = JSON.stringify([rights, directory.revision, listed]);
  rightsKeys.set(actor, key);
  return key;
}

/** Gives actors the same key if no rule about `resource` can tell them apart. */
export function viewerCacheKeys(resource: object): (actor: Actor) => string {
  const named = pathsIn(resource);
  return (actor) =>
    actor.id !== null && named.has(actor.id) ? rightsKeyOf(actor) + actor.id : rightsKeyOf(actor);
}
