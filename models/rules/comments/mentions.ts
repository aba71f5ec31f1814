import type { Requirement, Reviewer } from '../../contracts/people/principals.ts';
import { asPrincipal, mergeReviewers } from '../people/principals.ts';

const CODE = /```[\s\S]*?```|`[^`\n]*`/g;
const MENTION = /(?<![\p{L}\p{N}@/])(@@?)([*!]?)([\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@-]{0,99})/gu;

const MARKS: Record<string, Requirement> = { '*': true, '!': '1' };

export interface Mention extends Reviewer {
  start: number;
  end: number;
}

/** Each mention in a text that holds no code, and where it stands. */
export function findMentions(prose: string): Mention[] {
  return [...prose.matchAll(MENTION)].map(({ 1: at = '', 2: mark = '', 3: word = '', index }) => {
    const name = word.replace(/[.@-]+$/, '');
    const id = at === '@@' ? asPrincipal(name) : name;
    return {
      id,
      required: MARKS[mark] ?? false,
      start: index,
      end: index + (at + mark + name).length,
    };
  });
}

/**
 * Whom a text names, whether or not they exist: `@user` and `@@group` as optional reviewers,
 * with `*` as required ones, and `@@!group` as one of that group. Code names nobody.
 */
export function mentionsIn(text: string): Reviewer[] {
  const mentions = findMentions(text.normalize('NFC').replace(CODE, ' '));
  return mergeReviewers(mentions.map(({ id, required }) => ({ id, required })));
}

/** Reviewers written as mentions are, with commas between. A user's `@` may be left out. */
export function reviewersNamed(lists: readonly string[]): Reviewer[] {
  const names = lists.flatMap((list) => list.split(','));
  return names.flatMap((name) => mentionsIn(name.trim().replace(/^(?!@)/, '@')));
}

/** The mentions that an edit brought in. Whoever was named before and then removed stays so. */
export function newMentions(before: string, after: string): Reviewer[] {
  const known = mentionsIn(before);
  return mentionsIn(after).filter(
    ({ id, required }) => !known.some((old) => old.id === id && old.required === required),
  );
}
