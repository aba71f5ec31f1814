// Which roles try a route in a scene. Those who must be refused always do.
import { createHash } from 'node:crypto';
import { INSIDERS, ROLES } from './scenes.ts';

/** A restricted depot treats all its writers alike, so one stands for the four. */
export function everyRole(kind: string, allowed: string[]) {
  if (kind !== 'restricted') return ROLES;
  const writer = INSIDERS.find((role) => allowed.includes(role));
  return ROLES.filter((role) => role === writer || !INSIDERS.includes(role));
}

/**
 * Leaves out most roles that a route admits, since a write that succeeds is slow. In the open, a
 * stranger stands for all users, and a narrower list is tried whole. In each closed scene one role
 * is tried, picked by the route's name so that the routes share the roles between them.
 */
export function sampleOfRoles(route: string) {
  const [pick] = createHash('sha1').update(route).digest();
  return (kind: string, allowed: string[]) => {
    const roles = everyRole(kind, allowed);
    const admitted = roles.filter((role) => allowed.includes(role));
    if (kind === 'open' && !admitted.includes('stranger')) return roles;
    const tried = kind === 'open' ? admitted[0] : admitted[pick % admitted.length];
    return roles.filter((role) => role === tried || !admitted.includes(role));
  };
}
