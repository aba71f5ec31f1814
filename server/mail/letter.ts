// What a mail says, and how that reads as text and as HTML.
import { escapeXml } from '../../models/rules/xml.ts';

export type Block =
  | { kind: 'heading' | 'text' | 'quote'; text: string }
  /** Each line starts with its diff prefix. */
  | { kind: 'code'; lines: readonly string[] }
  | { kind: 'link' | 'button' | 'footnote'; text: string; url: string };

export interface Letter {
  to: string;
  subject: string;
  blocks: Block[];
  /** The name in front of Waggle's own address. */
  fromName?: string;
  replyTo?: string;
  /** The mail's message id, by which a mail program drops a duplicate. */
  id?: string;
  /** The `id` of the mail that starts its thread. */
  thread?: string;
  /** Where a mail program can unsubscribe with one POST. */
  unsubscribe?: string;
}

function blockAsText(block: Block): string {
  switch (block.kind) {
    case 'quote':
      return block.text.replace(/^/gm, '> ');
    case 'code':
      return block.lines.map((line) => `    ${line}`).join('\n');
    case 'heading':
    case 'text':
      return block.text;
    default:
      return `${block.text}: ${block.url}`;
  }
}

export function asText(blocks: readonly Block[]): string {
  return `${blocks.map(blockAsText).join('\n\n')}\n`;
}

// Mail programs drop style sheets, so each element carries its own.
const SPACED = 'margin:0 0 12px;white-space:pre-wrap;overflow-wrap:anywhere';
const STYLES = {
  heading: `${SPACED};font-size:16px;font-weight:600`,
  text: SPACED,
  quote: `${SPACED};padding-left:12px;border-left:3px solid #d9d4ca`,
  code: `${SPACED};border:1px solid #e5e1d8;font:12px/20px ui-monospace,Menlo,Consolas,monospace`,
  link: 'color:#8a5700',
  button:
    'display:inline-block;padding:8px 14px;border-radius:6px;background:#f2b02e;color:#1f1d1a;font-weight:600;text-decoration:none',
  footnote: 'color:#5f5a52;font-size:12px',
};
const TINTS: Record<string, string> = { '+': '#e3f0ff', '-': '#ffe9e0' };

function codeLine(line: string): string {
  const tint = TINTS[line.charAt(0)] ?? '#fcfbf9';
  return `<div style="padding:0 8px;background:${tint};color:#1f1d1a">${escapeXml(line) || ' '}</div>`;
}

function blockAsHtml(block: Block): string {
  const style = STYLES[block.kind];
  if (block.kind === 'code')
    return `<div style="${style}">${block.lines.map(codeLine).join('')}</div>`;
  const text = escapeXml(block.text);
  if (!('url' in block)) return `<p dir="auto" style="${style}">${text}</p>`;
  return `<p style="${SPACED}"><a href="${escapeXml(block.url)}" style="${style}">${text}</a></p>`;
}

export function asHtml(blocks: readonly Block[]): string {
  const content = blocks.map(blockAsHtml).join('\n');
  return `<!doctype html>\n<html lang="en"><body><div style="max-width:680px;font:14px/20px system-ui,sans-serif">\n${content}\n</div></body></html>\n`;
}
