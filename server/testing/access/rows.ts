// What the table of rights is written with. A row is [who, what it is part of, how to ask].
import { INSIDERS, ROLES } from './scenes.ts';

export const ANYONE = ROLES;
export const USERS = ROLES.slice(1);
export const ADMINS = ['admin', 'super'];
export const AUTHOR = ['author'];
export const MANAGERS = ['author', ...ADMINS];
export const OWNERS = ['owner', ...ADMINS];
export const OWNER = ['owner', 'super'];
export const MOVERS = ['author', 'member', 'moderator', 'super'];
/** Calls on an account are aimed at the stranger's. */
export const SELF = ['stranger', ...ADMINS];

/** By a row's scope, the closed scenes that apply to it, and the roles that can see into each. */
const PRIVY = [...INSIDERS, 'super'];
const READERS = [...INSIDERS, ...ADMINS];
export const REACH = {
  site: {},
  project: { private: PRIVY },
  depot: { restricted: READERS },
  review: { private: PRIVY, restricted: READERS },
};

/** Rows that are alike, for each of these endings of a name. */
export function each(start, endings, row) {
  return Object.fromEntries(endings.map((ending) => [start + ending, row]));
}

export function byMethods(methods, path, row) {
  return Object.fromEntries(methods.map((method) => [`${method} ${path}`, row]));
}
