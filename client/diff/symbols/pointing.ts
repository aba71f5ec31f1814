import { nameAt } from '../../../models/rules/repositories/code/names.ts';

export interface Point {
  clientX: number;
  clientY: number;
}

function caretAt({ clientX, clientY }: Point): [Node | undefined, number] {
  if (typeof document.caretPositionFromPoint === 'function') {
    const caret = document.caretPositionFromPoint(clientX, clientY);
    return [caret?.offsetNode, caret?.offset ?? 0];
  }
  const range = document.caretRangeFromPoint(clientX, clientY);
  return [range?.startContainer, range?.startOffset ?? 0];
}

/** Colours and highlights cut a line into several nodes. Its labels are no part of the code. */
function textsIn(line: Element): Text[] {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  return texts.filter((text) => !text.parentElement?.closest('[data-copy]'));
}

/** The name under the pointer in a drawn line of code, and its box. */
export function nameUnder(line: Element, point: Point): { name: string; box: DOMRect } | null {
  const [node, offset] = caretAt(point);
  const texts = textsIn(line);
  const index = texts.indexOf(node as Text);
  const join = (some: Text[]): string => some.map(({ data }) => data).join('');
  const found = index < 0 ? null : nameAt(join(texts), join(texts.slice(0, index)).length + offset);
  if (!found) return null;

  const range = document.createRange();
  const end = found.start + found.name.length;
  let at = 0;
  for (const text of texts) {
    if (at <= found.start && found.start < at + text.length) range.setStart(text, found.start - at);
    if (at < end && end <= at + text.length) range.setEnd(text, end - at);
    at += text.length;
  }
  // Past a line's end, the nearest caret is still at its last word.
  const box = [...range.getClientRects()].some((rect) => holds(rect, point));
  return box ? { name: found.name, box: range.getBoundingClientRect() } : null;
}

export function holds(box: DOMRect, { clientX: x, clientY: y }: Point, margin = 2): boolean {
  return box.left <= x && x <= box.right && box.top - margin <= y && y <= box.bottom + margin;
}
