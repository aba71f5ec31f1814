// Renders a block through the app's sanitiser, and marks the words in which two renderings differ.
import remarkGfm from 'remark-gfm';
import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import { remarkAlerts } from '../../../ui/markdown/alerts.ts';
import { parseWith } from '../../../ui/markdown/parser.ts';
import type { TreeNode } from '../../../ui/markdown/syntax-tree.ts';
import { parseIfPossible } from '../../../ui/markdown/use-parsed.ts';
import { changedWords } from '../../state/words.ts';
import { mapPair, type Pair } from '../common/segments.ts';
import { MAX_MARKDOWN_LENGTH, type Prose } from './blocks.ts';

const OPTIONS = { remarkPlugins: [remarkGfm, remarkAlerts] };
const INLINE = ['a', 'b', 'code', 'del', 'em', 'i', 'span', 'strong', 'sub', 'sup'];

/** Null if there is nothing to see. */
function render({ text, definitions, number, isSource }: Prose): TreeNode[] | null {
  if (isSource) return null;
  const source = definitions ? `${definitions}\n\n${text}` : text;
  const tree = parseIfPossible(source, MAX_MARKDOWN_LENGTH, () => parseWith(source, OPTIONS, []));
  if (!tree?.some((node) => typeof node !== 'string' || node.trim() !== '')) return null;
  return tree.map((node) =>
    typeof node !== 'string' && node[0] === 'ol' && number !== undefined
      ? ['ol', { start: number }, node[2]]
      : node,
  );
}

type Visit = (text: string, isCode: boolean) => TreeNode[];

/** Replaces each text of a tree. The end of a block is visited as a space, so that words stay apart. */
function mapText(nodes: readonly TreeNode[], visit: Visit, isCode = false): TreeNode[] {
  return nodes.flatMap((node): TreeNode[] => {
    if (typeof node === 'string') return visit(node, isCode);
    const [tag, props, children] = node;
    // A diagram is drawn from its text.
    if ('className' in props && props.className === 'language-mermaid') return [node];
    const mapped = mapText(children, visit, isCode || tag === 'pre');
    if (!INLINE.includes(tag)) visit(' ', false);
    return [[tag, props, mapped]];
  });
}

/** As one line, so that wrapping a paragraph anew changes no word. */
function wordsOf(tree: readonly TreeNode[]): string {
  let words = '';
  mapText(tree, (text, isCode) => {
    words += text.replaceAll('\n', isCode ? '¶' : ' ');
    return [];
  });
  return words;
}

function withMarks(tree: readonly TreeNode[], ranges: readonly Range[]): TreeNode[] {
  let offset = 0;
  return mapText(tree, (text, isCode) => {
    const base = offset;
    offset += text.length;
    // Space between blocks can hold no element.
    if (!isCode && text.trim() === '') return [text];
    const nodes: TreeNode[] = [];
    let done = 0;
    for (const range of ranges) {
      const start = Math.max(0, range.start - base);
      const end = Math.min(text.length, range.end - base);
      if (start >= end) continue;
      nodes.push(text.slice(done, start), ['mark', {}, [text.slice(start, end)]]);
      done = end;
    }
    return [...nodes, text.slice(done)];
  });
}

export interface Rendering {
  /** Null where only the source can be shown. */
  trees: Pair<TreeNode[]> | null;
  /** Both sides read the same, so the change is in the source alone. */
  hasSameWords: boolean;
}

export function renderPair(pair: Pair<Prose>): Rendering {
  const trees = mapPair(pair, render);
  const { left, right } = trees;
  if ((pair.left && !left) || (pair.right && !right)) return { trees: null, hasSameWords: false };
  if (!left || !right) return { trees, hasSameWords: false };
  const [before, after] = [wordsOf(left), wordsOf(right)];
  const [removed = [], added = []] = changedWords([before], [after]) ?? [];
  return {
    trees: { left: withMarks(left, removed), right: withMarks(right, added) },
    hasSameWords: before.replace(/ +/g, ' ') === after.replace(/ +/g, ' '),
  };
}
