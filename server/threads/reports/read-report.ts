import type { ReportFormat } from '../../../models/contracts/automation/findings.ts';
import { decodeText, isCharset } from '../../core/text.ts';
import { coberturaVisitor } from './cobertura.ts';
import { readJson } from './json.ts';
import { junitVisitor } from './junit.ts';
import { LCOV_START, readLcov } from './lcov.ts';
import {
  type Checkout,
  type Located,
  locateFailures,
  locateHits,
  locateResults,
} from './locate.ts';
import { readSarif } from './sarif.ts';
import { shorten } from './shorten.ts';
import { type Failure, MalformedReport, type Measured } from './types.ts';
import { visitXml } from './xml.ts';

const FORMATS = 'findings in JSON, SARIF, JUnit XML, LCOV or Cobertura';
const FINDINGS_FORM = /(^|&)\r?\n?findings(\[|%5B|=)/i;

export interface Report extends Located {
  format: ReportFormat;
}

export interface ReportInput {
  bytes: Uint8Array;
  /** The one that the request names. */
  charset?: string;
  /** The tested commit's paths, joined by NUL. As bytes, they count towards the job's weight. */
  tree: Uint8Array;
  changed: readonly string[];
  root?: string;
}

/** A refusal is a value, since an error loses its class on its way out of a thread. */
type Outcome = Report | { format: 'findings'; text: string } | { refusal: string };

function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

function declaredInXml(bytes: Buffer): string | undefined {
  const name = /^\s*<\?xml[^>]* encoding=["']([\w-]+)/.exec(bytes.toString('latin1', 0, 200))?.[1];
  // The declaration was legible as single bytes, so any claim to be UTF-16 is false.
  return name && isCharset(name) && !/^utf/i.test(name) ? name : undefined;
}

function readXml(text: string, checkout: Checkout): Report {
  const failures: Failure[] = [];
  const records: Measured[] = [];
  let isCoverage = false;
  visitXml(text, (root) => {
    isCoverage = root === 'coverage';
    if (isCoverage) return coberturaVisitor((record) => records.push(record));
    if (/^testsuites?$/.test(root)) return junitVisitor((failure) => failures.push(failure));
    throw new MalformedReport(
      `<${shorten(root, 40)}> is the root of neither JUnit XML nor Cobertura.`,
    );
  });
  return isCoverage
    ? { format: 'cobertura', ...locateHits(records, checkout) }
    : { format: 'junit', ...locateFailures(failures, checkout) };
}

function readText(text: string, checkout: Checkout): Outcome {
  const start = text.trimStart().charAt(0);
  if (start === '') throw new MalformedReport(`The body is empty. Send ${FORMATS}.`);
  if (start === '<') return readXml(text, checkout);
  if (LCOV_START.test(text)) return { format: 'lcov', ...locateHits(readLcov(text), checkout) };
  if (start === '{' || start === '[') {
    const value = readJson(text) as object;
    const isSarif = !('findings' in value) && ('runs' in value || 'version' in value);
    if (!isSarif) return { format: 'findings', text };
    return { format: 'sarif', ...locateResults(readSarif(value), checkout) };
  }
  if (FINDINGS_FORM.test(text)) return { format: 'findings', text };
  const [line = ''] = shorten(text, 40).split('\n');
  throw new MalformedReport(`The body's format is unknown: line 1 is "${line}". Send ${FORMATS}.`);
}

/** The content tells the format, since `curl` calls every file a form. */
export function readReport(input: ReportInput): Outcome {
  const bytes = asBuffer(input.bytes);
  const text = decodeText(bytes, input.charset ?? declaredInXml(bytes));
  const tree = asBuffer(input.tree).toString().split('\0');
  try {
    return readText(text, { tree, changed: new Set(input.changed), root: input.root });
  } catch (error) {
    if (error instanceof MalformedReport) return { refusal: error.message };
    throw error;
  }
}
