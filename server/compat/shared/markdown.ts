import { createRequire } from 'node:module';
import type MarkdownIt from 'markdown-it';

let renderer: InstanceType<typeof MarkdownIt> | undefined;

/** People's text as HTML. Their own HTML stays text, and a link that would run something is none. */
export function asHtml(text: string): string {
  // Few servers are ever asked for this, and `import()` would make every caller wait.
  const Renderer: typeof MarkdownIt = createRequire(import.meta.url)('markdown-it');
  renderer ??= new Renderer({ html: false, breaks: true });
  return renderer.render(text);
}
