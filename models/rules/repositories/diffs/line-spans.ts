/** Lines as people count them: from 1, with both ends. */
export interface LineSpan {
  first: number;
  last: number;
}

/** Reads `12`, `l12`, `12-20` or `L12-L20`, with or without a `#` and in either order. */
export function parseLineSpan(text: string): LineSpan | null {
  const [, from, to = from] = /^#?l?([1-9]\d*)(?:-l?([1-9]\d*))?$/i.exec(text.trim()) ?? [];
  return from ? spanBetween(Number(from), Number(to)) : null;
}

export function spanBetween(one: number, other: number): LineSpan {
  return { first: Math.min(one, other), last: Math.max(one, other) };
}

export function hashOfSpan({ first, last }: LineSpan): string {
  return first === last ? `#l${first}` : `#${first}-${last}`;
}

/** A file's lines without their endings. Only LF ends one. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}
