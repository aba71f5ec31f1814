import type { ParsedFile } from '../parse.ts';
import { type Gap, SPACING } from './spacing.ts';

/** These are compared whole, with all the space in them. */
const ATOM = /string|comment|char(acter)?_literal|rune_literal|regex|template_literal/;
/** A lone CR ends a line in some languages, so it is not plain space. */
const SPACE = /^(?:[ \t\n]|\r\n)*$/;
const DIRECTIVE = /^(?:[ \t]|\/\*.*?\*\/)*(?:#|%:)(?:.*\\\r?\n)*.*/gm;
const BRACKETS: Partial<Record<string, number>> = {
  '(': 1,
  '[': 1,
  '{': 1,
  ')': -1,
  ']': -1,
  '}': -1,
};

export interface Token {
  start: number;
  end: number;
  text: string;
  /** All that has a meaning between the token before and this one. */
  lead: string;
}

/** 1 for each character on a line that may be the preprocessor's. */
function directivesIn(text: string): Uint8Array {
  const marks = new Uint8Array(text.length);
  for (const { 0: line, index } of text.matchAll(DIRECTIVE))
    marks.fill(1, index, index + line.length);
  return marks;
}

/** The file's own macros, and by convention any name in capitals. */
function macroTestFor(text: string): (name: string) => boolean {
  const defined = new Set([...text.matchAll(/#\s*define\s+(\w+)\(/g)].map(([, name]) => name));
  return (name) => defined.has(name) || /^(_*[A-Z][A-Z\d_]*|assert)$/.test(name);
}

/** A comment may be a directive for its own line or the next, and a blank line may detach it. */
function aroundComment(space: string, isAfter: boolean): string {
  const breaks = space.split('\n').length - 1;
  return '\n'.repeat(Math.min(breaks, isAfter ? 2 : 1));
}

/** A file's leaves in order, and an empty one at its end. Null if it does not parse. */
export function tokensOf({ tree, text, grammar, isOverdue }: ParsedFile): Token[] | null {
  const spacing = SPACING[grammar];
  if (!spacing || tree.rootNode.hasError) return null;
  const directives = directivesIn(text);
  const tokens: Token[] = [];
  const open: string[] = [];
  let closed: string[] = [];
  let opened = 0;
  let depth = 0;
  let followsComment = false;
  const isMacro = macroTestFor(text);
  /** The depth of the outermost macro's arguments. */
  let macroDepth = Number.POSITIVE_INFINITY;

  function add(type: string, start: number, end: number): void {
    const { end: from = 0, text: before = '' } = tokens.at(-1) ?? {};
    const [space, after] = [text.slice(from, start), text.slice(start, end)];
    const parent = open[open.length - opened - 1] ?? '';
    const isInDirective = directives[from - 1] === 1 || directives[start] === 1;
    const isAtEdge = depth === macroDepth && (/^[(,]$/.test(before) || /^[),]$/.test(after));
    const isInMacro = depth >= macroDepth && !isAtEdge;
    const gap: Gap = { space, before, after, parent, closed, depth, isInDirective, isInMacro };
    // It works only at the very start of a file.
    const isShebang = before === '' && after.startsWith('#!');
    const isComment = type.includes('comment');
    const lead = [
      closed,
      open.slice(open.length - opened),
      type,
      // A grammar may skip text without making a node of it.
      SPACE.test(space) && !isShebang ? spacing?.(gap) : space,
      isComment || followsComment ? aroundComment(space, followsComment) : '',
    ];
    tokens.push({ start, end, text: after, lead: lead.join('|') });
    depth += BRACKETS[after] ?? 0;
    if (depth < macroDepth)
      macroDepth = after === '(' && isMacro(before) ? depth : Number.POSITIVE_INFINITY;
    [closed, opened, followsComment] = [[], 0, isComment];
  }

  const cursor = tree.walk();
  try {
    while (!isOverdue()) {
      const { nodeType: type, startIndex, endIndex } = cursor;
      const isAtom = ATOM.test(type);
      if (!isAtom && cursor.gotoFirstChild()) {
        open.push(type);
        opened++;
        continue;
      }
      // A line break that a grammar takes for a token is judged as space.
      if (isAtom || !SPACE.test(text.slice(startIndex, endIndex))) add(type, startIndex, endIndex);
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) {
          add('', text.length, text.length);
          return tokens;
        }
        const ended = open.pop() ?? '';
        if (opened > 0) opened--;
        else closed.push(ended);
      }
    }
    return null;
  } finally {
    cursor.delete();
  }
}
