// The HTML that GitHub draws in Markdown. Nothing of it runs, and nothing loads without the app.
import type { Nodes } from 'hast';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize, { defaultSchema, type Options as Schema } from 'rehype-sanitize';
import type { Plugins } from './parser.ts';
import type { SyntaxNode } from './references.ts';

/** A `<source>` would load an outside picture at once. */
const TAGS = (defaultSchema.tagNames ?? []).filter((tag) => !['picture', 'source'].includes(tag));
const VOID_TAGS = ['br', 'hr', 'img'];

const UNSAFE_ATTRIBUTES: unknown[] = ['id', 'name', 'accessKey', 'tabIndex'];
const FOOTNOTE_ID = /^(user-content-fn|footnote-label$)/;

const SCHEMA: Schema = {
  ...defaultSchema,
  // No id but a footnote's is kept, so none can clash with the app's own.
  clobber: [],
  strip: ['script', 'style'],
  tagNames: [...TAGS, 'data'],
  required: {},
  attributes: {
    ...defaultSchema.attributes,
    blockquote: [['dataAlert', /^(note|tip|important|warning|caution)$/]],
    input: [['type', 'checkbox'], 'ariaLabel', 'disabled'],
    '*': [
      ...(defaultSchema.attributes?.['*'] ?? []).filter((one) => !UNSAFE_ATTRIBUTES.includes(one)),
      ['id', FOOTNOTE_ID],
      'dataAnchor',
    ],
  },
};

function adapt(node: Nodes): void {
  if ('children' in node) node.children.forEach(adapt);
  if (node.type !== 'element') return;
  const { name, id, src, type } = node.properties;
  const anchor = name ?? id;
  if (anchor) node.properties.dataAnchor = String(anchor).toLowerCase();
  // The app embeds a video as it does a picture.
  if (node.tagName === 'video' && src) Object.assign(node, { tagName: 'img', children: [] });
  if (node.tagName === 'input' && type !== 'checkbox') node.tagName = 'span';
}

export const REHYPE_HTML: Plugins = [rehypeRaw, () => adapt, [rehypeSanitize, SCHEMA]];

const TAG_OR_COMMENT = /<!--[\s\S]*?(?:-->|$)|<\/?([^\s<>/]*)[^<>]*>?/g;

/** People write about HTML and generics too, so only a whole and ordinary element is markup. */
function isMarkup(tag: string, name: string, source: string): boolean {
  if (!TAGS.includes(name) || name === 'input' || /\son\w+\s*=/i.test(tag)) return false;
  if (name === 'img') return /\ssrc\s*=/.test(tag);
  if (VOID_TAGS.includes(name)) return true;
  return source.includes(`</${name}>`) && new RegExp(`<${name}[\\s>]`).test(source);
}

function keepAsText(node: SyntaxNode, source: string): void {
  for (const child of node.children ?? []) keepAsText(child, source);
  if (node.type !== 'html') return;
  node.value = node.value?.replace(TAG_OR_COMMENT, (tag, name?: string) => {
    const isDrawn = name === undefined ? tag.endsWith('-->') : isMarkup(tag, name, source);
    return isDrawn ? tag : tag.replaceAll('<', '&lt;');
  });
}

/** A remark plugin for people's text. It leaves `List<String>`, or a lone `<div>`, as it was typed. */
export function remarkTagsAsText(): (tree: SyntaxNode, file: { value: unknown }) => void {
  return (tree, file) => keepAsText(tree, String(file.value));
}
