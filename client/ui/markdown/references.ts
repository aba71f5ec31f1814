import { findMentions, nameAtStart } from '../../../models/rules/comments/mention-syntax.ts';
import { TICKET_IN_TEXT } from '../../../models/rules/jobs/trackers.ts';
import { asPrincipal, bareId, isGroup } from '../../../models/rules/people/principals.ts';
import { pageOf } from '../people/Principal.tsx';

/** The part of a Markdown syntax tree that the plugins need. */
export interface SyntaxNode {
  type: string;
  value?: string;
  url?: string;
  alt?: string;
  depth?: number;
  data?: object;
  checked?: boolean | null;
  position?: { start: { line: number } };
  children?: SyntaxNode[];
}

/** `review 12` or `#12`, `change 11` or `@11`, and `job000123`, each as words of their own. */
const REFERENCE =
  /(?<![\p{L}\p{N}_/&#@-])(?:(review #?|change [#@]?|#|@)([1-9]\d{0,9})|(job\d{6,10}))(?![\p{L}\p{N}_]|\.\d)/giu;

function urlOf([, prefix = '', id, job]: RegExpMatchArray): string {
  if (job) return `/jobs/${job.toLowerCase()}`;
  return `/${/^[r#]/i.test(prefix) ? 'reviews' : 'changes'}/${id}`;
}

interface Span {
  start: number;
  end: number;
  url: string;
}

function spansIn(text: string): Span[] {
  const references = [...text.matchAll(REFERENCE)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    url: urlOf(match),
  }));
  const mentions = findMentions(text).map(({ id, start, end }) => {
    // A user's link finds out by itself where the name ends.
    const name = isGroup(id) ? asPrincipal(nameAtStart(bareId(id))) : id;
    return { start, end: end - id.length + name.length, url: pageOf(name) };
  });
  const tickets = [...text.matchAll(TICKET_IN_TEXT)].map(({ 0: ticket, index: start }) => ({
    start,
    end: start + ticket.length,
    url: `#ticket:${ticket}`,
  }));
  // The sort is stable, so `@11` is a change before it is a user.
  return [...references, ...mentions, ...tickets].sort((a, b) => a.start - b.start);
}

/** Of another host's references only `#12` can be followed. Its names may be other people's here. */
function importedSpansIn(text: string): Span[] {
  return spansIn(text).flatMap((span) => {
    const words = text.slice(span.start, span.end);
    if (span.url.startsWith('#ticket:')) return span;
    const number = /#(\d+)$/.exec(words)?.[1];
    return number ? { ...span, url: `#pull:${number}` } : [];
  });
}

type Finder = (text: string) => Span[];

function withLinks(text: string, find: Finder): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  let done = 0;
  for (const { start, end, url } of find(text)) {
    if (start < done) continue;
    nodes.push({ type: 'text', value: text.slice(done, start) });
    nodes.push({ type: 'link', url, children: [{ type: 'text', value: text.slice(start, end) }] });
    done = end;
  }
  return [...nodes, { type: 'text', value: text.slice(done) }];
}

function linkReferences(node: SyntaxNode, find: Finder): void {
  if (!node.children || node.type.startsWith('link')) return;
  for (const child of node.children) linkReferences(child, find);
  node.children = node.children.flatMap((child) =>
    child.type === 'text' ? withLinks(child.value ?? '', find) : [child],
  );
}

/**
 * A remark plugin that links references to reviews, changes, tickets and people, except in code and in links.
 */
export function remarkReferences(): (tree: SyntaxNode) => void {
  return (tree) => linkReferences(tree, spansIn);
}

export function remarkImportedReferences(): (tree: SyntaxNode) => void {
  return (tree) => linkReferences(tree, importedSpansIn);
}
