// Which roles try a route in a scene. The policy itself is asked about all of them.
import { createHash } from 'node:crypto';
import { REACH } from './rows.ts';
import { INSIDERS, ROLES } from './scenes.ts';

/** Those from whom a private project is hidden. A list must not name its work to any of them. */
const OUTSIDERS = ROLES.filter((role) => !REACH.review.private.includes(role));

/** A restricted depot treats all its writers alike, so one stands for the four. */
export function everyRole(kind: string, allowed: string[]) {
  if (kind !== 'restricted') return ROLES;
  const writer = INSIDERS.find((role) => allowed.includes(role));
  return ROLES.filter((role) => role === writer || !INSIDERS.includes(role));
}

/**
 * Every role is tried where it is first refused: in the open, or in the scene that shuts it out.
 * The rest are sampled by the route's name, so that the routes share the roles between them.
 */
export function sampleOfRoles(route: string, [who, scope]) {
  const [pick] = createHash('sha1').update(route).digest();
  const oneOf = (roles: string[]) => roles[pick % roles.length];

  function inTheOpen() {
    // A stranger stands for all users. Of a narrower list, the first role and one more are tried.
    const some = who.includes('stranger') ? [who[0]] : [who[0], oneOf(who)];
    const tried = scope === 'site' ? [...OUTSIDERS, oneOf(who), ...some] : some;
    return ROLES.filter((role) => tried.includes(role) || !who.includes(role));
  }

  return (kind: string, allowed: string[]) => {
    if (kind === 'open') return inTheOpen();
    const shutOut = who.filter((role) => !allowed.includes(role));
    const tried = [...shutOut, 'stranger', oneOf(allowed)];
    return ROLES.filter((role) => tried.includes(role));
  };
}
