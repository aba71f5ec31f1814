import type { SyntaxNode } from '../../../../ui/markdown/references.ts';
import { slugOf } from './links.ts';

type Plugin = (tree: SyntaxNode) => void;

/** The tags that Markdown has a form for. Of any other, only the content is kept. */
const NODE_TYPES: Record<string, string> = {
  b: 'strong',
  strong: 'strong',
  i: 'emphasis',
  em: 'emphasis',
  p: 'paragraph',
  summary: 'paragraph',
  tr: 'paragraph',
  br: 'break',
};

function fromDom(node: ChildNode): SyntaxNode[] {
  if (node instanceof Text) return [{ type: 'text', value: node.data }];
  if (!(node instanceof Element) || /^(script|style)$/.test(node.localName)) return [];
  const tag = node.localName;
  const attribute = (name: string): string => node.getAttribute(name) ?? '';
  const children = [...node.childNodes].flatMap(fromDom);

  if (tag === 'img' || (tag === 'video' && attribute('src'))) {
    return [{ type: 'image', url: attribute('src'), alt: attribute('alt') }];
  }
  if (tag === 'a' && children.length > 0)
    return [{ type: 'link', url: attribute('href'), children }];
  if (/^h[1-6]$/.test(tag)) return [{ type: 'heading', depth: Number(tag[1]), children }];
  return Object.hasOwn(NODE_TYPES, tag) ? [{ type: NODE_TYPES[tag] ?? '', children }] : children;
}

function translateHtml(node: SyntaxNode): void {
  node.children = node.children?.flatMap((child) => {
    if (child.children) translateHtml(child);
    if (child.type !== 'html') return [child];
    // A parsed document runs nothing and fetches nothing.
    const { body } = new DOMParser().parseFromString(child.value ?? '', 'text/html');
    return [...body.childNodes].flatMap(fromDom);
  });
}

/** READMEs use HTML for logos and headings. It is read as Markdown, so no tag reaches the page. */
export function remarkHtmlAsMarkdown(): Plugin {
  return translateHtml;
}

function textIn(node: SyntaxNode): string {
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
