/** Repeated measurements of one thing. */
interface Series {
  /** Whose they are: "Waggle", "Gitea", "at 10,000". */
  of: string;
  unit: string;
  values: number[];
}

/** One row of the report. */
export interface Figure {
  work: string;
  measured: Series;
  baseline?: Series;
  /** The most that is aimed for: a ratio to the baseline if there is one, else in `unit`. */
  goal?: number;
}

/** Measures some related things on servers of its own, `runs` times each. */
export type Suite = (runs: number) => AsyncIterable<Figure>;

export const COLUMNS = ['Work', 'Median (range)', 'Baseline', 'Ratio', 'Goal', 'Met'];

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((one, other) => one - other);
  const found = sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)];
  if (found === undefined) throw new Error('Nothing was measured.');
  return found;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** Alternates between the two, so that a slow minute of the machine affects both alike. */
export async function inTurns<Value>(
  runs: number,
  one: (run: number) => Promise<Value>,
  other: (run: number) => Promise<Value>,
): Promise<[Value[], Value[]]> {
  const values: [Value[], Value[]] = [[], []];
  for (let run = 0; run < runs; run += 1) {
    values[0].push(await one(run));
    values[1].push(await other(run));
  }
  return values;
}

function ratioOf({ measured, baseline }: Figure): number | null {
  return baseline ? median(measured.values) / median(baseline.values) : null;
}

export function isMet(figure: Figure): boolean {
  return (ratioOf(figure) ?? median(figure.measured.values)) <= (figure.goal ?? Infinity);
}

function rounded(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

function described({ values, unit }: Series): string {
  const range = `${rounded(Math.min(...values))} to ${rounded(Math.max(...values))}`;
  return `${rounded(median(values))} ${unit}${values.length > 1 ? ` (${range})` : ''}`;
}

export function cellsOf(figure: Figure): string[] {
  const { work, measured, baseline, goal } = figure;
  const ratio = ratioOf(figure);
  const aim = goal === undefined ? ['', ''] : [`${goal}${baseline ? '×' : ` ${measured.unit}`}`];
  if (goal !== undefined) aim.push(isMet(figure) ? 'yes' : 'no');
  return [
    work,
    described(measured),
    baseline ? `${baseline.of}: ${described(baseline)}` : '',
    ratio === null ? '' : `${rounded(ratio)}×`,
    ...aim,
  ];
}
