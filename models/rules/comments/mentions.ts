import MarkdownIt from 'markdown-it';
import type { Reviewer } from '../../contracts/people/principals.ts';
import { reviewersIn } from './mention-syntax.ts';

const parser = new MarkdownIt();

/** One that starts a line and never ends hides the rest. */
const HTML_COMMENT = /^ {0,3}<!--[\s\S]*?(?:-->|$(?![\s\S]))|<!--[^\n<]*?-->/gm;

/** What a reader sees of a text, apart from its code. */
function proseOf(markdown: string): string {
  // The star of a required reviewer begins no emphasis.
  const escaped = markdown.replaceAll('@*', '@\\*').replace(HTML_COMMENT, ' ');
  const tokens = parser.parse(escaped, {}).flatMap(({ children }) => children ?? []);
  return tokens.flatMap(({ type, content }) => (type === 'text' ? content : [])).join(' ');
}

/**
 * Whom a text names, whether or not they exist: `@user` and `@@group` as optional reviewers,
 * with `*` as required ones, and `@@!group` as one of that group. Code names nobody.
 */
export function mentionsIn(text: string): Reviewer[] {
  return text.includes('@') ? reviewersIn(proseOf(text)) : [];
}

/** The mentions that an edit brought in. Whoever was named before and then removed stays so. */
export function newMentions(before: string, after: string): Reviewer[] {
  const known = mentionsIn(before);
  return mentionsIn(after).filter(
    ({ id, required }) => !known.some((old) => old.id === id && old.required === required),
  );
}
