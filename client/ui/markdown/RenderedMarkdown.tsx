import { type ReactNode, useMemo } from 'react';
import remarkGfm from 'remark-gfm';
import { remarkAlerts } from './alerts.ts';
import { type Components, ParsedMarkdown } from './Markdown.tsx';
import { type Plugins, parseWith } from './parser.ts';
import { parseIfPossible, useEmoji } from './use-parsed.ts';

interface Props {
  text: string;
  /** A longer text is shown as it was typed. */
  maxLength: number;
  plugins: Plugins;
  components: Components;
}

/** A document in GitHub's flavour, with plugins of its own. Importing it loads the parser. */
export function RenderedMarkdown({ text, maxLength, plugins, components }: Props): ReactNode {
  const emoji = useEmoji(text);
  const tree = useMemo(() => {
    const options = { remarkPlugins: [remarkGfm, remarkAlerts, ...plugins] };
    return parseIfPossible(text, maxLength, () => parseWith(text, options, emoji));
  }, [text, maxLength, plugins, emoji]);
  return <ParsedMarkdown text={text} tree={tree} components={components} />;
}
