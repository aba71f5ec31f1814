import { COMMIT_PREFIX } from '../../../models/contracts/repositories/commit-ids.ts';
import { COMMIT_IN_TEXT } from '../../../models/rules/repositories/commit-ids.ts';
import type { SyntaxNode } from './references.ts';

/** Splitting by it leaves the ids at the odd indexes. */
const SPLITTER = new RegExp(`(${COMMIT_IN_TEXT.source})`, 'iu');

function marked(node: SyntaxNode): SyntaxNode {
  const data = { hName: 'data', hProperties: { value: node.value?.toLowerCase() } };
  return { type: 'commitId', data, children: [node] };
}

function withMarks(node: SyntaxNode): SyntaxNode[] {
  const { type, value = '' } = node;
  if (type === 'inlineCode' && COMMIT_PREFIX.test(value)) return [marked(node)];
  if (type !== 'text') return [node];
  const parts = value.split(SPLITTER).map((part) => ({ type, value: part }));
  return parts.map((part, index) => (index % 2 === 1 ? marked(part) : part));
}

function markCommitIds(node: SyntaxNode): void {
  if (!node.children || node.type.startsWith('link')) return;
  node.children.forEach(markCommitIds);
  node.children = node.children.flatMap(withMarks);
}

/** A remark plugin that puts each word that could be a commit id in a `<data>` element. */
export function remarkCommitIds(): (tree: SyntaxNode) => void {
  return markCommitIds;
}
