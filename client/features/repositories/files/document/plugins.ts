import type { SyntaxNode } from '../../../../ui/markdown/references.ts';
import { slugOf } from './links.ts';

type Plugin = (tree: SyntaxNode) => void;

function textIn(node: SyntaxNode): string {
  if (node.type === 'html') return '';
  return node.value ?? node.children?.map(textIn).join('') ?? '';
}

function headingsIn(node: SyntaxNode): SyntaxNode[] {
  return node.type === 'heading' ? [node] : (node.children?.flatMap(headingsIn) ?? []);
}

/** Names each heading in `data-anchor`. As an id, people's text could clash with the app's own. */
export function remarkAnchors(): Plugin {
  return (tree) => {
    const seen = new Map<string, number>();
    for (const heading of headingsIn(tree)) {
      const slug = slugOf(textIn(heading));
      const earlier = seen.get(slug) ?? 0;
      seen.set(slug, earlier + 1);
      heading.data = { hProperties: { dataAnchor: earlier > 0 ? `${slug}-${earlier}` : slug } };
    }
  };
}
