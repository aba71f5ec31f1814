import { addHits } from './hits.ts';
import { shorten } from './shorten.ts';
import { MalformedReport, type Measured } from './types.ts';

export const LCOV_START = /^\s*(#|(TN|SF|VER|DA):)/;

/** Reads the hits of lines. Those of functions and branches are passed over. */
export function readLcov(text: string): Measured[] {
  const files: Measured[] = [];
  let current = null as Measured | null;
  let number = 0;

  function read(line: string): void {
    if (line.startsWith('DA:')) {
      if (!current) throw new MalformedReport('DA comes before any SF.');
      const [at, count] = line.slice(3).split(',', 2);
      addHits(current, at, count);
    } else if (line.startsWith('SF:')) {
      if (current) throw new MalformedReport('the file above has no end_of_record.');
      current = { file: line.slice(3).trim(), sources: [], covered: [], uncovered: [] };
      if (current.file === '') throw new MalformedReport('SF names no file.');
      files.push(current);
    } else if (line === 'end_of_record') current = null;
    else if (!/^($|#|[A-Z]+:)/.test(line)) {
      throw new MalformedReport(`"${shorten(line, 40)}" is no record.`);
    }
  }

  try {
    for (const [, line = ''] of text.trimEnd().matchAll(/([^\r\n]*)(?:\r*\n|\r+|$)/g)) {
      number++;
      read(line.trim());
    }
    // The pattern also matches the empty end of the text.
    number--;
    if (number === 1 && text.includes('end_of_record')) {
      throw new MalformedReport('it has no line breaks. Send it with --data-binary, not -d.');
    }
    if (current) throw new MalformedReport('it ends without end_of_record.');
    if (files.length === 0) throw new MalformedReport('no SF names a file.');
  } catch (error) {
    if (!(error instanceof MalformedReport)) throw error;
    throw new MalformedReport(`The LCOV cannot be read at line ${number}: ${error.message}`);
  }
  return files;
}
