import MarkdownIt from 'markdown-it';

const renderer = new MarkdownIt({ html: false, breaks: true });

/** People's text as HTML. Their own HTML stays text, and a link that would run something is none. */
export function asHtml(text: string): string {
  return renderer.render(text);
}
