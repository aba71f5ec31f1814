import { Children, isValidElement, type ReactNode } from 'react';
import ReactMarkdown, { type Options } from 'react-markdown';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import { remarkChecklists } from './checklists.ts';
import { remarkCommitIds } from './commit-ids.ts';
import { remarkReferences } from './references.ts';
import type { Flavour, TreeNode } from './syntax-tree.ts';

export type Plugins = NonNullable<Options['remarkPlugins']>;

const FLAVOURS: Record<Flavour, Options> = {
  text: {
    remarkPlugins: [remarkGfm, remarkBreaks, remarkReferences, remarkCommitIds, remarkChecklists],
  },
  imported: { remarkPlugins: [remarkGfm, remarkBreaks, remarkCommitIds] },
  inline: { allowedElements: ['strong', 'em', 'code'], unwrapDisallowed: true },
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

/** HTML in the text stays text, and a link that would run a script is dropped. */
export function parseWith(text: string, options: Options, more: Plugins): TreeNode[] {
  const remarkPlugins = [...(options.remarkPlugins ?? []), ...more];
  return asTree(ReactMarkdown({ ...options, remarkPlugins, children: text }));
}

export function parse(text: string, flavour: Flavour, more: Plugins): TreeNode[] {
  return parseWith(text, FLAVOURS[flavour], more);
}
