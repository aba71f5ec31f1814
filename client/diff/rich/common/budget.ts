/** Comparing runs on the page's own thread, so it gives up after this long. */
const BUDGET_MS = 2000;

export type Reason =
  | 'size'
  | 'time'
  | 'rebase'
  | 'undrawn'
  | 'lineEndings'
  | 'quote'
  | 'columns'
  | 'json'
  | 'repeatedKey'
  | 'notebook';

/** Why a file is shown as source after all. */
export class Unfit extends Error {
  readonly reason: Reason;
  /** 0 if the reason is about the whole file. */
  readonly line: number;

  constructor(reason: Reason, line = 0) {
    super(line ? `${reason} on line ${line}` : reason);
    this.reason = reason;
    this.line = line;
  }
}

/** Throws once the time is used up. */
export type CheckTime = () => void;

export function startBudget(ms = BUDGET_MS): CheckTime {
  const deadline = performance.now() + ms;
  return () => {
    if (performance.now() > deadline) throw new Unfit('time');
  };
}
