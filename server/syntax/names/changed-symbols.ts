import type { Range } from '../../../models/contracts/repositories/diffs.ts';
import type { ChangedSymbol } from '../../../models/contracts/reviews/outline.ts';
import type { Parsed, Source } from '../budget.ts';
import { textOf } from '../parse.ts';
import { type Tag, tagsOf } from './tags.ts';

interface Outlined extends Omit<ChangedSymbol, 'action'> {
  /** What must differ for it to count as changed. */
  body: string;
}

function isOutlined({ kind, isLocal }: Tag): boolean {
  return (kind === 'function' || kind === 'type') && !isLocal;
}

/** A type without its methods, which have rows of their own, and so without their comments. */
function ownText(text: string, type: Tag, parts: readonly Range[]): string {
  let own = '';
  let done = type.start;
  for (const { start, end } of parts) {
    if (start <= type.start || end > type.end || end <= done) continue;
    own += text.slice(done, start);
    done = end;
  }
  return (own + text.slice(done, type.end)).replace(/\s+/g, ' ').trim();
}

async function symbolsOf(source: Source | null): Promise<Parsed<Outlined[]>> {
  if (!source) return { value: [] };
  const text = textOf(source.content) ?? '';
  const tags = await tagsOf(source.path, text);
  if ('skipped' in tags) return tags;
  const outlined = tags.value.definitions.filter(isOutlined);
  const parts = [...outlined, ...tags.value.comments].sort((one, other) => one.start - other.start);
  const value = outlined.map((tag): Outlined => {
    const { name, within, line, lastLine, start, end } = tag;
    const kind = tag.kind === 'type' ? 'type' : 'function';
    const body = kind === 'type' ? ownText(text, tag, parts) : text.slice(start, end);
    return { name, within, kind, line, lastLine, body: body.replaceAll('\r\n', '\n') };
  });
  return { value };
}

/** Pairs each of `later` with the first of `earlier` that has its key and is still free. */
function pairUp(
  earlier: readonly Outlined[],
  later: readonly Outlined[],
  keyOf: (symbol: Outlined) => string,
): { paired: Outlined[]; onlyEarlier: Outlined[]; onlyLater: Outlined[] } {
  const free = new Map<string, Outlined[]>();
  for (const symbol of earlier) {
    if (!free.get(keyOf(symbol))?.push(symbol)) free.set(keyOf(symbol), [symbol]);
  }
  const paired = new Set(later.filter((symbol) => free.get(keyOf(symbol))?.shift()));
  const onlyLater = later.filter((symbol) => !paired.has(symbol));
  return { paired: [...paired], onlyEarlier: [...free.values()].flat(), onlyLater };
}

/** The functions and types that differ between two contents of a file. */
export async function changedSymbols(sides: {
  left: Source | null;
  right: Source | null;
}): Promise<Parsed<ChangedSymbol[]>> {
  const left = await symbolsOf(sides.left);
  if ('skipped' in left) return left;
  const right = await symbolsOf(sides.right);
  if ('skipped' in right) return right;

  const nameOf = ({ kind, within, name }: Outlined): string => `${kind} ${within} ${name}`;
  // Equal ones are taken out first, so that an overload is not compared with its neighbour.
  const unequal = pairUp(left.value, right.value, (one) => `${nameOf(one)} ${one.body}`);
  const { paired, onlyEarlier, onlyLater } = pairUp(unequal.onlyEarlier, unequal.onlyLater, nameOf);
  const as = (action: ChangedSymbol['action'], symbols: Outlined[]): ChangedSymbol[] =>
    symbols.map(({ body: _body, ...symbol }) => ({ ...symbol, action }));
  const all = [...as('delete', onlyEarlier), ...as('edit', paired), ...as('add', onlyLater)];
  return { value: all.sort((one, other) => one.line - other.line) };
}
