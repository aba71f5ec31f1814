import type { SyntaxNode } from './references.ts';

const MARKER = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\r?\n|$)/i;

function markAlerts(node: SyntaxNode): void {
  node.children?.forEach(markAlerts);
  const text = node.type === 'blockquote' ? node.children?.[0]?.children?.[0] : undefined;
  const [marker, kind] = (text?.type === 'text' && MARKER.exec(text.value ?? '')) || [];
  if (!text || !marker || !kind) return;
  text.value = text.value?.slice(marker.length);
  node.data = { hProperties: { dataAlert: kind.toLowerCase() } };
}

/** A remark plugin that gives a quote which starts with `[!NOTE]` its kind, in `data-alert`. */
export function remarkAlerts(): (tree: SyntaxNode) => void {
  return markAlerts;
}
