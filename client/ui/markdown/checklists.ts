import type { SyntaxNode } from './references.ts';

function wordsOf({ value, children = [] }: SyntaxNode): string {
  return value ?? children.map(wordsOf).join('');
}

function addBoxes(node: SyntaxNode): void {
  node.children?.forEach(addBoxes);
  const { checked, position, children: [paragraph] = [] } = node;
  if (typeof checked !== 'boolean' || !paragraph?.children) return;
  const hProperties = {
    type: 'checkbox',
    checked,
    value: position?.start.line,
    ariaLabel: wordsOf(paragraph),
  };
  paragraph.children.unshift({ type: 'box', data: { hName: 'input', hProperties } });
  node.checked = null;
}

/** A remark plugin that gives each box of a checklist a name, and its line as its value. */
export function remarkChecklists(): (tree: SyntaxNode) => void {
  return addBoxes;
}
