// Reads CSV and its kin. The usual parsers drop how a cell was quoted, which a diff has to show.
import { Unfit } from '../common/budget.ts';
import { lineFinder, type Segment } from '../common/segments.ts';

/** A tie goes to the earlier one, since commas also stand in numbers and sentences. */
const SEPARATORS = ['\t', ';', ',', '|'] as const;
export type Separator = (typeof SEPARATORS)[number];

const SAMPLED_ROWS = 50;
const MAX_COLUMNS = 500;

export interface Cell {
  value: string;
  /** As it is written, with its quotes. */
  raw: string;
}

export interface TableRow extends Segment {
  cells: Cell[];
}

export interface Table {
  separator: Separator;
  rows: TableRow[];
  /** Titles and blank rows may stand above it. */
  header: TableRow | undefined;
  width: number;
}

type LineAt = (offset: number) => number;

function* rowsIn(text: string, separator: Separator, lineAt: LineAt): Generator<TableRow> {
  const stop = `${separator}\r\n`;
  const cell = new RegExp(` *"([^"]*(?:""[^"]*)*)" *(?=[${stop}]|$)|[^${stop}]*`, 'y');
  let cells: Cell[] = [];
  for (let start = 0, at = 0; start < text.length; ) {
    cell.lastIndex = at;
    const [raw = '', quoted] = cell.exec(text) ?? [];
    // Between tabs, quotes are often plain text.
    if (quoted === undefined && raw.startsWith('"') && separator !== '\t') {
      throw new Unfit('quote', lineAt(at));
    }
    cells.push({ raw, value: quoted?.replaceAll('""', '"').replaceAll('\r\n', '\n') ?? raw });
    if (cells.length > MAX_COLUMNS) throw new Unfit('columns', lineAt(at));
    const end = at + raw.length;
    at = end + (text.startsWith('\r\n', end) ? 2 : 1);
    if (text[end] === separator) continue;
    yield { cells, text: text.slice(start, end), first: lineAt(start), last: lineAt(end) };
    cells = [];
    start = at;
  }
}

function filledIn({ cells }: TableRow): number {
  return cells.filter(({ value }) => value.trim() !== '').length;
}

function isRemark(row: TableRow): boolean {
  return filledIn(row) === 0 || /^(#\s|sep=.$)/.test(row.text);
}

/** The most common number of cells, and the share of rows that have it. */
function usualWidth(rows: readonly TableRow[]): { width: number; share: number } {
  const widths = rows.map(({ cells }) => cells.length);
  const shares = widths.map((width) => ({
    width,
    share: widths.filter((other) => other === width).length / widths.length,
  }));
  return shares.sort((a, b) => b.share - a.share || b.width - a.width)[0] ?? { width: 1, share: 0 };
}

/** How well a separator explains the first rows, from 0 to 1. */
function fitOf(text: string, separator: Separator, lineAt: LineAt): number {
  const sample: TableRow[] = [];
  let isMalformed = false;
  try {
    for (const row of rowsIn(text, separator, lineAt)) {
      if (!isRemark(row) && sample.push(row) === SAMPLED_ROWS) break;
    }
  } catch {
    isMalformed = true;
  }
  const split = sample.filter(({ cells }) => cells.length > 1);
  if (split.length * 2 < sample.length || split.length === 0) return 0;
  // Rows may lack their last cells, so being split at all counts too.
  const fit = ((split.length / sample.length) * (1 + usualWidth(split).share)) / 2;
  return isMalformed ? fit / 2 : fit;
}

function separatorOf(text: string, usual: Separator, lineAt: LineAt): Separator {
  // Excel's way to name it.
  const named = SEPARATORS.find((one) => text.startsWith(`sep=${one}`));
  const fits = SEPARATORS.map((one) => fitOf(text, one, lineAt));
  const best = Math.max(...fits);
  return named ?? (best > 0 ? (SEPARATORS[fits.indexOf(best)] ?? usual) : usual);
}

/** `usual` is the separator of a file that gives no sign of any. */
export function readTable(text: string, usual: Separator): Table {
  const lineAt = lineFinder(text);
  const separator = separatorOf(text, usual, lineAt);
  const rows = [...rowsIn(text, separator, lineAt)];
  const sample = rows.slice(0, SAMPLED_ROWS).filter((row) => !isRemark(row));
  const { width } = usualWidth(sample);
  const header = sample.find((row) => row.cells.length >= width && filledIn(row) * 2 > width);
  const widest = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  return { separator, rows, header: header ?? sample[0], width: widest };
}
