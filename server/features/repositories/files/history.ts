import type { Encoding } from '../../../../models/contracts/repositories/diffs.ts';
import type {
  Annotation,
  ChangeSummary,
  PathQuery,
  Revision,
} from '../../../../models/contracts/repositories/files.ts';
import { linesOf } from '../../../../models/rules/repositories/diffs/line-spans.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import { readText } from './contents.ts';
import { lastChangeSummaries } from './last-changes.ts';
import { type FileAt, locate, nothingAt } from './locate.ts';

const LF = 0x0a;

/** The change of each line. */
type Authors = (number | null)[];

export async function listRevisions(ctx: Context, query: PathQuery): Promise<Revision[]> {
  const at = await locate(ctx, query);
  if (at.path === '') throw nothingAt(at, 'file');
  const { browser } = at.store;
  const revisions = await browser.revisions(at.head, at.path);
  const shown = (await browser.revisions(at.commit, at.path)).at(-1);
  if (!shown && revisions.length === 0) throw nothingAt(at, 'file');

  const commits = revisions.map(({ commit }) => commit);
  const stamps = await lastChangeSummaries(ctx, { depot: at.depot }, commits);
  const listed = revisions.flatMap(({ commit, action }, index) => {
    const stamp = stamps.get(commit);
    return stamp ? [{ ...stamp, rev: index + 1, action, selected: commit === shown?.commit }] : [];
  });
  return listed.reverse();
}

/**
 * Git ends a line at every LF byte, even inside a UTF-16 character. Of such parts, the newest
 * change counts.
 */
function joinUtf16Lines(bytes: Buffer, encoding: Encoding, parts: Authors): Authors {
  const lineEnd = encoding === 'UTF-16LE' ? LF : LF << 8;
  const lines: Authors = [];
  let newest = 0;
  let part = 0;
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    newest = Math.max(newest, parts[part] ?? 0);
    part += Number(bytes[at] === LF) + Number(bytes[at + 1] === LF);
    if (bytes.readUInt16LE(at) !== lineEnd) continue;
    lines.push(newest || null);
    newest = 0;
  }
  return [...lines, newest || null];
}

function runsOf(authors: Authors): Annotation['runs'] {
  const runs: Annotation['runs'] = [];
  for (const change of authors) {
    const last = runs.at(-1);
    if (last?.change === change) last.count += 1;
    else runs.push({ change, count: 1 });
  }
  return runs;
}

/** `changesOf` tells the change that each commit counts as. */
export async function annotateWith(
  ctx: Context,
  at: FileAt,
  changesOf: (commits: string[]) => Promise<Map<string, ChangeSummary>>,
): Promise<Annotation & { lines: string[] }> {
  const { id, encoding, text, lfs } = await readText(ctx, at);
  if (lfs) throw new BadRequest(`${at.path} is in Git LFS, so its lines have no history.`);
  const blamed = await at.store.browser.annotate(at.commit, at.path);
  const stamps = await changesOf(blamed.map(({ commit }) => commit));

  const parts: Authors = blamed.flatMap(({ commit, count }) =>
    Array(count).fill(stamps.get(commit)?.change ?? null),
  );
  const authors = encoding.startsWith('UTF-16')
    ? joinUtf16Lines(await at.store.content(id), encoding, parts)
    : parts;
  const lines = linesOf(text);
  const changes = new Map([...stamps.values()].map((stamp) => [stamp.change, stamp]));
  return { lines, runs: runsOf(authors.slice(0, lines.length)), changes: [...changes.values()] };
}

export async function annotate(
  ctx: Context,
  query: PathQuery,
): Promise<Annotation & { lines: string[] }> {
  const at = await locate(ctx, query);
  return annotateWith(ctx, at, (commits) => lastChangeSummaries(ctx, at, commits));
}
