import { shorten } from './shorten.ts';
import { MalformedReport, type Measured } from './types.ts';

/** Some tools write a large count with an exponent. */
const COUNT = /^-?\d+(\.\d+)?(e\+?\d+)?$/i;

export function addHits(measured: Measured, line = '', count = ''): void {
  if (!/^\d+$/.test(line.trim())) {
    throw new MalformedReport(`"${shorten(line, 40)}" is not a line number.`);
  }
  if (!COUNT.test(count.trim())) {
    throw new MalformedReport(`"${shorten(count, 40)}" is not a count of hits.`);
  }
  // Compilers give generated code the line 0, and racing threads make gcov's counts negative.
  if (Number(line) === 0 || Number(count) < 0) return;
  (Number(count) > 0 ? measured.covered : measured.uncovered).push(Number(line));
}
