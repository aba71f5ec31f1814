/** A value that a spreadsheet should read as a date or a time. */
interface Moment {
  moment: string;
}

export type Cell = string | number | Moment | null;

/** Without it, Excel reads UTF-8 in the system's own encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

const MONTH = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';

/** What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
const NOT_READ_AS_TEXT = new RegExp(
  `^(\\P{L}|(true|false)\\s*$|(${MONTH})[a-z]*[\\s./-]*\\d)`,
  'iu',
);

/** Where the list separator is a semicolon or a tab, a cell may begin after one, even in quotes. */
const FORMULA_AFTER_SEPARATOR = /([;\t\r\n][\s"]*)([=+\-@])/g;

function encode(cell: Cell): string {
  if (cell === null) return '';
  if (typeof cell === 'number') return String(cell);
  if (typeof cell === 'object') return cell.moment;
  const text = cell.replace(FORMULA_AFTER_SEPARATOR, "$1'$2");
  return `"${NOT_READ_AS_TEXT.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

/** RFC 4180, in which text stays text. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(encode).join(',')}\r\n`).join('');
}
