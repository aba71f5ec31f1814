// Cuts Markdown into blocks, and finds what of each a rendering does not show.
import type { Nodes, Root, RootContent } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { isQuickToParse } from '../../../ui/markdown/markdown-cost.ts';
import { Unfit } from '../common/budget.ts';
import type { Segment } from '../common/segments.ts';

export const MAX_MARKDOWN_LENGTH = 150_000;

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?:[^\n]*\n)*?(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
/** An entity, or a character that draws nothing. A joiner is part of many emoji. */
const UNSEEN = /&#?\w+;|(?![\t\n\u200D])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const LANGUAGE = /^[\w+#-]{0,20}$/;

export interface Prose {
  text: string;
  /** The definitions of the references in it. */
  definitions: string;
  /** The source of what is not drawn as text, such as link targets and HTML. */
  unseen: string;
  /** The source without its words. */
  markup: string;
  /** Its number, if it is an item of a numbered list. */
  number?: number;
  /** It has nothing to render. */
  isSource?: boolean;
}

export type Block = Prose & Segment;

const parser = unified().use(remarkParse).use(remarkGfm);

function parse(text: string): Root {
  if (text.length > MAX_MARKDOWN_LENGTH) throw new Unfit('size');
  if (!isQuickToParse(text)) throw new Unfit('time');
  return parser.parse(text);
}

function descendants(node: Nodes): Nodes[] {
  return 'children' in node ? [node, ...node.children.flatMap(descendants)] : [node];
}

function offsetsOf({ position }: Nodes): [start: number, end: number] {
  return [position?.start.offset ?? 0, position?.end.offset ?? 0];
}

function unseenIn(node: Nodes, source: string): string[] {
  const raw = source.slice(...offsetsOf(node));
  switch (node.type) {
    case 'definition':
    case 'footnoteDefinition':
    case 'image':
    case 'imageReference':
      return [raw];
    case 'link':
      return raw.startsWith('[') ? [raw] : [];
    case 'linkReference':
      return node.referenceType === 'full' ? [raw] : [];
    case 'code':
      if (node.lang === 'mermaid') return [raw];
      return node.meta || !LANGUAGE.test(node.lang ?? '') ? raw.split('\n', 1) : [];
    case 'table':
      // Cells beyond the header's are dropped.
      return node.children
        .filter((row) => row.children.length > (node.align?.length ?? 0))
        .map((row) => source.slice(...offsetsOf(row)));
    default:
      return [];
  }
}

function markupOf(root: Nodes, all: readonly Nodes[], source: string): string {
  let [done, end] = offsetsOf(root);
  let markup = '';
  for (const node of all) {
    if (!node.position || !['text', 'inlineCode', 'code'].includes(node.type)) continue;
    const [start, after] = offsetsOf(node);
    markup += source.slice(done, start);
    if (node.type !== 'text') markup += `\`${node.type === 'code' ? node.lang : ''}`;
    done = after;
  }
  // Link targets are shown apart, and the padding of a table's cells follows their words.
  return (markup + source.slice(done, end))
    .replace(/\]\([^\s()]*\)/g, ']()')
    .replace(/ *\| */g, '|')
    .replace(/-{3,}/g, '---');
}

function describe(root: Nodes, source: string, text: string): Omit<Prose, 'definitions'> {
  const all = descendants(root);
  // HTML can hide or restyle any text around it.
  const unseen = all.some(({ type }) => type === 'html')
    ? [text]
    : [
        ...all.flatMap((node) => unseenIn(node, source)),
        ...text.split('\n').filter((line) => UNSEEN.test(line)),
      ];
  return { text, unseen: unseen.join('\n'), markup: markupOf(root, all, source) };
}

/** A text as one block, as in a notebook's cell. */
export function readProse(text: string): Prose {
  return { ...describe(parse(text), text, text), definitions: '' };
}

/** Each item of a list is a block, since a changelog is one long list. */
function blocksIn(node: RootContent): { node: RootContent; number?: number }[] {
  if (node.type !== 'list') return [{ node }];
  const { ordered, start, children } = node;
  return children.map((item, at) => ({
    node: item,
    number: ordered ? (start ?? 1) + at : undefined,
  }));
}

export function readBlocks(original: string): Block[] {
  const whole = original.replaceAll('\r\n', '\n');
  // The parser would count lines otherwise than Git.
  if (whole.includes('\r')) throw new Unfit('lineEndings');
  const lines = whole.split('\n');
  const [front = ''] = FRONT_MATTER.exec(whole) ?? [];
  const source = front.replace(/[^\n]/g, '') + whole.slice(front.length);
  const tree = parse(source);

  const definitions = new Map<string, string>();
  for (const node of descendants(tree).toReversed()) {
    if (node.type === 'definition')
      definitions.set(node.identifier, source.slice(...offsetsOf(node)));
  }
  const definitionsFor = (root: Nodes): string[] =>
    descendants(root).flatMap((node) =>
      'referenceType' in node ? (definitions.get(node.identifier) ?? []) : [],
    );

  const blocks: Block[] = [];
  if (front) {
    const prose = { text: front, definitions: '', unseen: '', markup: '', isSource: true };
    blocks.push({ ...prose, first: 1, last: front.split('\n').length });
  }
  for (const { node, number } of tree.children.flatMap(blocksIn)) {
    const first = Math.max(node.position?.start.line ?? 0, (blocks.at(-1)?.last ?? 0) + 1);
    let last = node.position?.end.line ?? 0;
    // A fence that is never closed ends after the file's last line.
    while (last > first && lines[last - 1] === '') last--;
    const text = lines.slice(first - 1, last).join('\n');
    blocks.push({
      ...describe(node, source, text),
      definitions: [...new Set(definitionsFor(node))].join('\n'),
      isSource: node.type === 'definition' || node.type === 'footnoteDefinition',
      number,
      first,
      last,
    });
  }
  return blocks;
}
