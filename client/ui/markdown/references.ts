/** The part of a Markdown syntax tree that the plugins need. */
export interface SyntaxNode {
  type: string;
  value?: string;
  url?: string;
  alt?: string;
  depth?: number;
  data?: object;
  children?: SyntaxNode[];
}

/** `review 12` or `#12`, `change 11` or `@11`, and `job000123`, each as words of their own. */
const REFERENCE =
  /(?<![\p{L}\p{N}_/&#@-])(?:(review #?|change [#@]?|#|@)([1-9]\d{0,9})|(job\d{6,10}))(?![\p{L}\p{N}_]|\.\d)/giu;

function urlOf([, prefix = '', id, job]: RegExpMatchArray): string {
  if (job) return `/jobs/${job.toLowerCase()}`;
  return `/${/^[r#]/i.test(prefix) ? 'reviews' : 'changes'}/${id}`;
}

function withLinks(text: string): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  let done = 0;
  for (const match of text.matchAll(REFERENCE)) {
    const [words] = match;
    const url = urlOf(match);
    nodes.push({ type: 'text', value: text.slice(done, match.index) });
    nodes.push({ type: 'link', url, children: [{ type: 'text', value: words }] });
    done = match.index + words.length;
  }
  return [...nodes, { type: 'text', value: text.slice(done) }];
}

function linkReferences(node: SyntaxNode): void {
  if (!node.children || node.type.startsWith('link')) return;
  node.children.forEach(linkReferences);
  node.children = node.children.flatMap((child) =>
    child.type === 'text' ? withLinks(child.value ?? '') : [child],
  );
}

/**
 * A remark plugin that links references to reviews, changes and jobs, except in code and in links.
 */
export function remarkReferences(): (tree: SyntaxNode) => void {
  return linkReferences;
}
