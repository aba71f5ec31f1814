/** A larger file is generated, and its tree would take some thirty times as much memory. */
export const MAX_PARSED_BYTES = 1024 * 1024;
/** For one file. The parser looks at the clock as it goes. */
export const PARSE_MS = 5000;
/** For one job. A scanner that loops never looks at the clock, so its thread is ended. */
export const JOB_MS = 30_000;

export interface Source {
  /** Tells the language. */
  path: string;
  /** Bytes are decoded as for a diff. */
  content: Uint8Array | string;
}

export interface Skipped {
  /** `time` also stands for a parser that crashed. It alone may turn out otherwise next time. */
  skipped: 'language' | 'size' | 'time';
}

export type Parsed<Value> = { value: Value } | Skipped;
