import { Children, isValidElement, type ReactNode } from 'react';
import ReactMarkdown, { type Options } from 'react-markdown';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import { remarkAlerts } from './alerts.ts';
import { remarkChecklists } from './checklists.ts';
import { remarkCommitIds } from './commit-ids.ts';
import { REHYPE_HTML, remarkTagsAsText } from './html.ts';
import { remarkImportedReferences, remarkReferences } from './references.ts';
import type { Flavour, TreeNode } from './syntax-tree.ts';

export type Plugins = NonNullable<Options['remarkPlugins']>;

const TYPED: Plugins = [remarkGfm, remarkTagsAsText, remarkAlerts, remarkBreaks];

const FLAVOURS: Record<Flavour, Options> = {
  text: {
    remarkPlugins: [...TYPED, remarkReferences, remarkCommitIds, remarkChecklists],
  },
  imported: {
    remarkPlugins: [...TYPED, remarkImportedReferences, remarkCommitIds, remarkChecklists],
  },
  inline: {
    remarkPlugins: [remarkTagsAsText],
    allowedElements: ['strong', 'em', 'code'],
    unwrapDisallowed: true,
  },
};

function asTree(nodes: ReactNode): TreeNode[] {
  return Children.toArray(nodes).flatMap((node): TreeNode[] => {
    if (!isValidElement<{ children?: ReactNode }>(node)) return [String(node)];
    const { children, ...props } = node.props;
    // `node` is the parser's own tree, which it passes to every element.
    const plain = { ...props, node: undefined };
    return typeof node.type === 'string'
      ? [[node.type, plain, asTree(children)]]
      : asTree(children);
  });
}

/** HTML in the text is sanitized, and a link that would run a script is dropped. */
export function parseWith(text: string, options: Options, more: Plugins): TreeNode[] {
  const remarkPlugins = [...(options.remarkPlugins ?? []), ...more];
  // Parsing it all again as HTML would slow every comment.
  const rehypePlugins = text.includes('<') ? REHYPE_HTML : [];
  return asTree(ReactMarkdown({ ...options, remarkPlugins, rehypePlugins, children: text }));
}

export function parse(text: string, flavour: Flavour, more: Plugins): TreeNode[] {
  return parseWith(text, FLAVOURS[flavour], more);
}
