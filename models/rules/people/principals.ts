import type { Requirement, Reviewer } from '../../contracts/people/principals.ts';

/** The contracts have it too, but the browser loads none of their code. */
const GROUP_PREFIX = 'swarm-group-';

export function asPrincipal(group: string): string {
  return isGroup(group) ? group : GROUP_PREFIX + group;
}

export function isGroup(principal: string): boolean {
  return principal.startsWith(GROUP_PREFIX);
}

/** The id without its prefix, if it has one. */
export function bareId(principal: string): string {
  return isGroup(principal) ? principal.slice(GROUP_PREFIX.length) : principal;
}

export function usersIn(principals: readonly string[]): string[] {
  return principals.filter((principal) => !isGroup(principal));
}

export function groupsIn(principals: readonly string[]): string[] {
  return principals.filter(isGroup).map(bareId);
}

const BY_STRICTNESS: Requirement[] = [false, '1', true];

export function stricter(first: Requirement, second: Requirement): Requirement {
  return BY_STRICTNESS.indexOf(first) >= BY_STRICTNESS.indexOf(second) ? first : second;
}

/** Each reviewer once, with the strictest of their requirements. */
export function mergeReviewers(reviewers: readonly Reviewer[]): Reviewer[] {
  const merged = new Map<string, Requirement>();
  for (const { id, required } of reviewers) {
    // For a single user, "one of" means the same as "required".
    const meant = isGroup(id) ? required : required !== false;
    merged.set(id, stricter(merged.get(id) ?? false, meant));
  }
  return [...merged].map(([id, required]) => ({ id, required }));
}

/** The id of a project, branch or group. It is empty if the name has no letter or digit. */
export function slugOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return words.join('-');
}

/** Two names with the same key are too alike to tell apart. Symbols count, as in C++ and C#. */
export function nameKey(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*[+#]*/gu) ?? [];
  return words.join('-') || name.normalize('NFC').replace(/\s/g, '');
}

/** The longest id, in characters. It has to fit in the name of a room and in an address. */
const MAX_ID_LENGTH = 60;

/** An id for a name that none of `isTaken` has. A name with no letter or digit gets its `kind`. */
export function freeId(kind: string, name: string, isTaken: (id: string) => boolean): string {
  const stem = slugOf([...slugOf(name)].slice(0, MAX_ID_LENGTH).join('')) || kind;
  let id = stem;
  for (let count = 2; isTaken(id); count++) id = `${stem}-${count}`;
  return id;
}

/** No two accounts differ only in letter case, so people may type a name in any. */
export function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
