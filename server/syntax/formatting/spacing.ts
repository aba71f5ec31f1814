// Where the space between two tokens is syntax. The shape of the tree is compared as well, but a
// grammar is more lenient than a compiler, so each language's own rules are spelled out here.
import type { Grammar } from '../../../models/rules/repositories/code/grammars.ts';

/** What stands between two tokens. */
export interface Gap {
  space: string;
  /** The tokens on either side. Empty at the ends of the file. */
  before: string;
  after: string;
  /** The type of the innermost node that holds both. */
  parent: string;
  /** The types of the nodes that end here, innermost first. */
  closed: readonly string[];
  /** How many brackets are open. */
  depth: number;
  /** One of its ends is on a line of the preprocessor. */
  isInDirective: boolean;
  /** It is among the arguments of what may be a macro. */
  isInMacro: boolean;
}

/** The part of a gap's space that has a meaning. */
type Spacing = (gap: Gap) => string;

function lineBreak({ space }: Gap): string {
  return space.includes('\n') ? '\n' : '';
}

function adjacency({ space }: Gap): string {
  return space === '' ? '' : ' ';
}

/** No line break may follow these, or precede the next, without changing what they mean. */
const JS_BEFORE =
  /^(return|throw|break|continue|yield|async|await|using|let|type|interface|namespace|module|declare|abstract|accessor|asserts|get|set|static|readonly|override|public|private|protected)$/;
const JS_AFTER = /^(\+\+|--|=>|!|as|satisfies|is|extends|assert)$/;
const JS_STATEMENT = /(statement|declaration|definition|signature)$/;

function javascript(gap: Gap): string {
  const { space, before, after, parent, closed } = gap;
  if (parent === 'jsx_element') return lineBreak(gap) || space;
  const lacksSemicolon = before !== ';' && closed.some((type) => JS_STATEMENT.test(type));
  const endsBlock = closed[0] === 'statement_block' || closed[0] === 'class_body';
  const isRestricted = JS_BEFORE.test(before) || JS_AFTER.test(after);
  // A semicolon is inserted before a closing brace with or without a line break.
  return isRestricted || (lacksSemicolon && !endsBlock && after !== '}') ? lineBreak(gap) : '';
}

/** Go inserts a semicolon at a line's end after a word, a literal or one of these. */
const GO_ENDS_STATEMENT = /(^(\+\+|--)|[\p{L}\p{N}_)\]}"'`]|\d\.)$/u;

function python(gap: Gap): string {
  const { space, before, depth } = gap;
  const startsLine = depth === 0 && (before === '' || lineBreak(gap) !== '');
  return startsLine ? `\n${space.slice(space.lastIndexOf('\n') + 1)}` : '';
}

function preprocessed(gap: Gap): string {
  return gap.isInDirective ? lineBreak(gap) || gap.space : '';
}

/** A macro can make a string of an argument, with the spaces inside it. */
function c(gap: Gap): string {
  return gap.isInMacro && !gap.isInDirective ? adjacency(gap) : preprocessed(gap);
}

const OPERATOR = /^[-+*/%^!&|=<>@.:#$?~']+$/;

/** A macro can tell `<-` from `< -`. */
function rust(gap: Gap): string {
  const isJoint = OPERATOR.test(gap.before) && OPERATOR.test(gap.after);
  return isJoint && gap.parent.startsWith('token_') ? adjacency(gap) : '';
}

/** In a selector or a value, a space is an operator. */
function css(gap: Gap): string {
  const { before, after, parent } = gap;
  const isAtColon = parent === 'declaration' && (before === ':' || after === ':');
  return isAtColon || [before, after].some((token) => /^[{};,]?$/.test(token))
    ? ''
    : adjacency(gap);
}

/** In a language that is not listed, nothing counts as formatting. */
export const SPACING: Partial<Record<Grammar, Spacing>> = {
  c,
  'c-sharp': preprocessed,
  cpp: c,
  css,
  go: (gap) => (GO_ENDS_STATEMENT.test(gap.before) ? lineBreak(gap) : ''),
  java: () => '',
  javascript,
  python,
  rust,
  tsx: javascript,
  typescript: javascript,
};
