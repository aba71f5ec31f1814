import { useEffect, useMemo } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import { PREFETCH_MS, putInCache, queryClient } from '../../api/queries.ts';
import { pageData } from '../../api/stores.ts';
import { isQuickToParse } from './markdown-cost.ts';
import type { Plugins } from './parser.ts';
import { SHORTCODES } from './shortcodes.ts';
import type { Flavour, TreeNode } from './syntax-tree.ts';

/** Parsing some texts takes far more than linear time, so a long one is shown as it was typed. */
const MAX_PARSED_LENGTH = 20_000;

const NO_PLUGINS: Plugins = [];

const loaded = proxy({
  parse: null as typeof import('./parser.ts').parse | null,
  emoji: ref<Plugins>([]),
});

/** If it fails, text shows as it was typed. */
export async function loadMarkdownParser(): Promise<void> {
  const parser = await import('./parser.ts').catch(() => null);
  loaded.parse = parser?.parse ?? null;
}

/** If it fails, a shortcode still reads well enough. */
export async function loadEmoji(): Promise<void> {
  const plugin = await import('./gemoji.ts').catch(() => null);
  if (plugin && loaded.emoji.length === 0) loaded.emoji = ref([plugin.remarkEmoji]);
}

/** The plugin that turns `:bee:` into its emoji. Its table is fetched when a text first needs it. */
export function useEmoji(text: string): Plugins {
  const isNeeded = text.search(SHORTCODES) >= 0;
  const state = useSnapshot(loaded);
  useEffect(() => {
    if (isNeeded) void loadEmoji();
  }, [isNeeded]);
  return isNeeded ? (state.emoji as Plugins) : NO_PLUGINS;
}

/** Null for a text that would take too long, or that overflows the parser's stack. */
export function parseIfPossible(
  text: string,
  maxLength: number,
  parse: () => TreeNode[],
): TreeNode[] | null {
  if (text.length > maxLength || !isQuickToParse(text)) return null;
  try {
    return parse();
  } catch {
    return null;
  }
}

function keyOf(flavour: Flavour, text: string): string[] {
  return ['markdown', flavour, text];
}

/** Parses texts for a page that is about to open. The parser is slowest on its first few. */
export function parseAhead(texts: readonly string[]): void {
  const { parse } = loaded;
  if (!parse) return;
  for (const text of texts.filter((one) => one.search(SHORTCODES) < 0)) {
    const tree = parseIfPossible(text, MAX_PARSED_LENGTH, () => parse(text, 'text', NO_PLUGINS));
    if (tree) putInCache(keyOf('text', text), tree, { gcTime: PREFETCH_MS });
  }
}

/** Null if the text is to be shown as it was typed. What the server rendered comes parsed. */
export function useParsed(text: string, flavour: Flavour): TreeNode[] | null {
  const { parse } = useSnapshot(loaded);
  const emoji = useEmoji(text);
  const key = useMemo(() => keyOf(flavour, text), [flavour, text]);
  const sent = useMemo(() => queryClient().getQueryData<TreeNode[]>(key), [key]);

  return useMemo(() => {
    if (sent || !parse) return sent ?? null;
    const tree = parseIfPossible(text, MAX_PARSED_LENGTH, () => parse(text, flavour, emoji));
    if (tree && pageData().server) putInCache(key, tree, { gcTime: PREFETCH_MS });
    return tree;
  }, [sent, parse, text, flavour, emoji, key]);
}
