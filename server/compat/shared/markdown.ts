import { createRequire } from 'node:module';
import type MarkdownIt from 'markdown-it';

let renderer: InstanceType<typeof MarkdownIt> | undefined;

/** Renders Markdown as HTML. Raw HTML is escaped, and a link that would run a script is dropped. */
export function asHtml(text: string): string {
  // Loaded at first use, since it is rarely needed. `import()` would make every caller async.
  const Renderer: typeof MarkdownIt = createRequire(import.meta.url)('markdown-it');
  renderer ??= new Renderer({ html: false, breaks: true });
  return renderer.render(text);
}
