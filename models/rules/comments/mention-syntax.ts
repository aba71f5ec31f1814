import type { Requirement, Reviewer } from '../../contracts/people/principals.ts';
import { asPrincipal, mergeReviewers } from '../people/principals.ts';

/** The scripts that put no space around a name. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]`;

/** Not inside a word, a mail address or a URL. */
const START = String.raw`(?:(?<![\p{L}\p{N}@/])|(?<=${UNSPACED}))(@@?)([*!]?)`;
const MENTION = new RegExp(String.raw`${START}([\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@-]{0,99})`, 'gu');
const BEGUN_MENTION = new RegExp(String.raw`${START}([\p{L}\p{M}\p{N}_.-]*)$`, 'u');

/** What follows the scope in a package's name, such as `@scope/core`. */
const REST_OF_PACKAGE = /^\/[\w*]/;

const BEFORE_UNSPACED = new RegExp(`^(?:(?!${UNSPACED}).)+`, 'u');
const BEFORE_HONORIFIC = /^.+?(?=さん|さま|様|くん|君|ちゃん|殿|氏|先生|님)/u;

const MARKS: Record<string, Requirement> = { '*': true, '!': '1' };

export interface Mention extends Reviewer {
  start: number;
  end: number;
}

/** Each mention in a text that holds no code, and where it stands. */
export function findMentions(prose: string): Mention[] {
  return [...prose.matchAll(MENTION)].flatMap(
    ({ 1: at = '', 2: mark = '', 3: word = '', index }) => {
      const name = word.replace(/[.@-]+$/, '');
      const end = index + (at + mark + name).length;
      if (REST_OF_PACKAGE.test(prose.slice(end, end + 2))) return [];
      const id = at === '@@' ? asPrincipal(name) : name;
      return { id, required: MARKS[mark] ?? false, start: index, end };
    },
  );
}

/** The name in `kimさん` or `田中さんへ`. It is meant if nobody has the whole word as their name. */
export function nameAtStart(word: string): string {
  return BEFORE_UNSPACED.exec(word)?.[0] ?? BEFORE_HONORIFIC.exec(word)?.[0] ?? word;
}

/** The mention that a text ends in the middle of. */
export function begunMention(text: string): { kind: 'users' | 'groups'; name: string } | null {
  const [, at, , name = ''] = BEGUN_MENTION.exec(text) ?? [];
  return at ? { kind: at === '@@' ? 'groups' : 'users', name } : null;
}

export function reviewersIn(prose: string): Reviewer[] {
  const mentions = findMentions(prose.normalize('NFC'));
  return mergeReviewers(mentions.map(({ id, required }) => ({ id, required })));
}

/** Reviewers written as mentions are, with commas between. A user's `@` may be left out. */
export function reviewersNamed(lists: readonly string[]): Reviewer[] {
  const names = lists.flatMap((list) => list.split(','));
  return names.flatMap((name) => reviewersIn(name.trim().replace(/^(?!@)/, '@')));
}
