// Ties what a report says to the repository's files, and keeps what is about those of the review.
import {
  type FailedTest,
  MAX_FAILURES,
  MAX_FINDINGS,
} from '../../../models/contracts/automation/findings.ts';
import { gravestFirst, withoutRepeats } from '../../../models/rules/automation/findings.ts';
import { isAbsolute, matchPaths } from './paths.ts';
import type { Failure, Measured, Remark } from './types.ts';

const MAX_UNMATCHED = 10;

export interface Checkout {
  /** The path of each file that was tested. */
  tree: readonly string[];
  /** Those that the review changes. */
  changed: ReadonlySet<string>;
  root: string | undefined;
}

type FileHits = Omit<Measured, 'sources'>;

/** A report whose files are paths of the repository. */
export interface Located {
  /** How many results, failed tests or files it has. */
  total: number;
  remarks: Remark[];
  failures: FailedTest[];
  hits: FileHits[];
  /** The first few names that fit no file, or several. */
  unmatched: string[];
}

const NOTHING = { remarks: [], failures: [], hits: [], unmatched: [] };

function sampleOf(names: readonly string[]): string[] {
  return [...new Set(names)].slice(0, MAX_UNMATCHED).map((name) => name.slice(0, 500));
}

export function locateResults(results: (Remark | null)[], checkout: Checkout): Located {
  const remarks = results.filter((remark) => remark !== null);
  const names = remarks.map(({ file }) => file);
  const paths = matchPaths(names, checkout.tree, checkout.root);
  const kept = remarks.flatMap((remark) => {
    const file = paths.get(remark.file);
    return file && checkout.changed.has(file) ? { ...remark, file } : [];
  });
  return {
    ...NOTHING,
    total: results.length,
    remarks: withoutRepeats(kept).sort(gravestFirst).slice(0, MAX_FINDINGS),
    unmatched: sampleOf(names.filter((name) => !paths.has(name))),
  };
}

/** A failed test is also a remark: on its own line, or else on the first changed file of its trace. */
export function locateFailures(all: Failure[], checkout: Checkout): Located {
  const listed = all.slice(0, MAX_FAILURES);
  const names = listed.flatMap(({ file, frames }) => [
    file ?? '',
    ...frames.map((one) => one.file),
  ]);
  const paths = matchPaths(names, checkout.tree, checkout.root);

  const remarks = listed.flatMap(({ name, message, file: own, frames }): Remark[] => {
    const places = frames.flatMap(({ file: named, line }) => {
      const file = paths.get(named);
      return file && line > 0 && checkout.changed.has(file) ? { file, line } : [];
    });
    const place = places.find(({ file }) => file === paths.get(own ?? '')) ?? places[0];
    if (!place) return [];
    const lines = { first: place.line, last: place.line };
    const text = { message: message || name, rule: name || null, url: null };
    return [{ file: place.file, lines, severity: 'error', ...text }];
  });
  const failures = listed.map(({ file: _file, frames: _frames, ...failure }) => failure);
  return { ...NOTHING, total: all.length, remarks, failures };
}

function namesOf({ file, sources }: Measured): string[] {
  if (sources.length === 0 || isAbsolute(file)) return [file];
  return sources.map((source) => `${source}/${file}`);
}

/** Adds up the records of each file. */
export function locateHits(records: Measured[], { tree, changed, root }: Checkout): Located {
  const inSources = matchPaths(records.flatMap(namesOf), tree, root);
  const fitsOf = (record: Measured): string[] => [
    ...new Set(namesOf(record).flatMap((name) => inSources.get(name) ?? [])),
  ];
  // A container may have mounted a subfolder under another name.
  const lost = records.filter((one) => one.sources.length > 0 && fitsOf(one).length === 0);
  const alone = matchPaths(
    lost.filter(({ sources }) => sources.length === 1).map(({ file }) => file),
    tree,
    root,
  );

  const byPath = new Map<string, { covered: Set<number>; uncovered: Set<number> }>();
  const unmatched: string[] = [];
  const files = new Set<string>();
  for (const record of records) {
    const [fit = alone.get(record.file), other] = fitsOf(record);
    const path = other ? undefined : fit;
    files.add(path ?? record.file);
    if (!path) unmatched.push(record.file);
    if (!path || !changed.has(path)) continue;
    const lines = byPath.get(path) ?? { covered: new Set(), uncovered: new Set() };
    for (const line of record.covered) lines.covered.add(line);
    for (const line of record.uncovered) lines.uncovered.add(line);
    byPath.set(path, lines);
  }
  const hits = [...byPath].map(([file, { covered, uncovered }]) => ({
    file,
    covered: [...covered],
    uncovered: [...uncovered],
  }));
  return { ...NOTHING, total: files.size, hits, unmatched: sampleOf(unmatched) };
}
