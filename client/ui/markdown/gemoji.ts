import { nameToEmoji } from 'gemoji';
import type { SyntaxNode } from './references.ts';
import { SHORTCODES } from './shortcodes.ts';

function asEmoji(shortcodes: string): string {
  return shortcodes.replace(/:([^:]+):/g, (typed, name: string) =>
    Object.hasOwn(nameToEmoji, name) ? (nameToEmoji[name] ?? typed) : typed,
  );
}

function addEmoji(node: SyntaxNode): void {
  if (node.type === 'text') node.value = node.value?.replace(SHORTCODES, asEmoji);
  node.children?.forEach(addEmoji);
}

/** A remark plugin that turns `:bee:` into its emoji. */
export function remarkEmoji(): (tree: SyntaxNode) => void {
  return addEmoji;
}
