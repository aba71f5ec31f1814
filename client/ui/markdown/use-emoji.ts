import { useEffect } from 'react';
import type { Options } from 'react-markdown';
import { proxy, ref, useSnapshot } from 'valtio';

export type Plugins = NonNullable<Options['remarkPlugins']>;

/** Skips times and `a::b::c`, which should not trigger the download of the emoji table. */
const SHORTCODE = /(?<![\d:]):[\w+-]{1,40}:/;

const NONE: Plugins = [];
const emoji = proxy({ plugins: ref<Plugins>([]) });

async function load(): Promise<void> {
  const { default: remarkGemoji } = await import('remark-gemoji');
  if (emoji.plugins.length === 0) emoji.plugins = ref([remarkGemoji]);
}

/**
 * The plugin that turns `:bee:` into its emoji. Its table is fetched when a text first needs it.
 */
export function useEmoji(text: string): Plugins {
  const isNeeded = SHORTCODE.test(text);
  const { plugins } = useSnapshot(emoji);
  useEffect(() => {
    // Without the table, a shortcode still reads well enough.
    if (isNeeded) load().catch(() => undefined);
  }, [isNeeded]);
  return isNeeded ? (plugins as Plugins) : NONE;
}
