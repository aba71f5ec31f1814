import { z } from 'zod';
import type { FileDiff, FileView } from '../../../../models/contracts/repositories/diffs.ts';
import { asDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import {
  contentsToCompare,
  isTextDiff,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { hunksOf } from '../../../../models/rules/repositories/diffs/hunks.ts';
import { withoutRebase } from '../../../../models/rules/repositories/diffs/own-diff.ts';
import { EVERYTHING } from '../../../../models/rules/reviews/review-page.ts';
import { NotFound } from '../../../core/errors.ts';
import { loadReview, noteShownFiles, type ShownFile } from '../../../features/reviews/index.ts';
import { clipLine, fitting, PAGE_CHARACTERS, pageOfText } from '../replies.ts';
import { FilePath, Positive, ReviewId, tool, VersionNumber } from '../tool.ts';

const MAX_FILES = 50;
const CONTEXT_LINES = 3;

/** The version, and the indexes of a file and of a line of its patch. */
const DiffCursor = z.string().regex(/^[1-9]\d{0,8}:\d{1,9}:\d{1,9}$/);

function patchOf(diff: FileDiff): string[] {
  const text = isTextDiff(diff) ? hunksOf(withoutRebase(diff), CONTEXT_LINES).join('') : '';
  return text.split('\n').slice(0, -1).map(clipLine);
}

function factsOf(file: FileView, diff: FileDiff): object {
  const { path, fromPath, action, type, left, right, againstBase } = file;
  const kind = right && right.kind !== (left?.kind ?? 'file') ? right.kind : undefined;
  const unshown =
    type === 'submodule' ? `submodule at ${right?.id}` : !isTextDiff(diff) && 'binary or too large';
  return {
    path,
    from_path: fromPath,
    action,
    becomes: kind,
    not_shown: unshown || undefined,
    rebase_edits_left_out: diff.rebased?.length || undefined,
    against_base: againstBase,
  };
}

export const codeTools = {
  get_diff: tool({
    description:
      "Read a review's changes as a unified diff for each file, a page at a time. A long file goes on in the next page.",
    input: {
      review: ReviewId,
      version: VersionNumber,
      since: Positive.optional().describe(
        'An earlier version, to see only what has changed since, without what a rebase brought in',
      ),
      path: FilePath.optional().describe('Only this file, or the files under this folder'),
      after: DiffCursor.optional().describe(
        'The `next` of the page before, with the same other arguments',
      ),
    },
    turn: 'diffs',
    async run(agent, { review: id, version, since, path, after }): Promise<object> {
      const review = await loadReview(agent.ctx, id);
      const [to = version ?? review.versions.length, first = 0, skipped = 0] =
        after?.split(':').map(Number) ?? [];
      const query = { from: since, to, max: EVERYTHING };
      const listed = (await agent.call('GET /reviews/:id/files', { params: { id }, query })).files;
      const folder = path && `${asDepotFile(review, path).replace(/\/$/, '')}/`;
      const all = listed.filter(({ depotFile }) => !folder || `${depotFile}/`.startsWith(folder));

      const files: object[] = [];
      const seen: ShownFile[] = [];
      async function page(next?: string): Promise<object> {
        await noteShownFiles(agent, review, seen);
        return { version: to, total_files: all.length, files, next };
      }
      let room = PAGE_CHARACTERS;
      for (const [offset, file] of all.slice(first).entries()) {
        const index = first + offset;
        if (room <= 0 || offset === MAX_FILES) return page(`${to}:${index}:0`);
        const contents = { params: { name: review.depot }, query: contentsToCompare(file) };
        const { diff } = await agent.call('GET /depots/:name/diff', contents);
        const start = offset === 0 ? skipped : 0;
        const rest = patchOf(diff).slice(start);
        const lines = fitting(rest, room);
        const shown = {
          ...factsOf(file, diff),
          continued: start > 0 || undefined,
          patch: { untrusted: lines.join('\n') },
        };
        files.push(shown);
        seen.push({
          path: file.path,
          version: to,
          isWhole: !since && start === 0,
          isCompared: !!since,
        });
        room -= JSON.stringify(shown).length;
        if (lines.length < rest.length) return page(`${to}:${index}:${start + lines.length}`);
      }
      return page();
    },
  }),

  read_file: tool({
    description:
      'Read any file as a version of a review has it, or list a folder, a page at a time.',
    input: {
      review: ReviewId,
      path: z.string().max(4096).describe("From the repository's root, which is the empty path"),
      version: VersionNumber,
      start_line: Positive.optional(),
    },
    turn: 'diffs',
    async run(agent, { review: id, path, version: asked, start_line = 1 }): Promise<object> {
      const review = await loadReview(agent.ctx, id);
      const version = asked ?? review.versions.length;
      const change = review.versions[version - 1]?.change;
      if (!change) throw new NotFound(`Review ${id} has no version ${version}.`);
      const query = { path: asDepotFile(review, path), v: `@=${change}` };
      const { page } = await agent.call('GET /browse', { query });
      if ('deleted' in page && page.deleted) throw new NotFound(`That version has no ${path}.`);
      if (page.kind !== 'file') {
        const names = page.entries.map(({ name, kind }) => (kind === 'folder' ? `${name}/` : name));
        return { folder: path, ...pageOfText(names.join('\n'), start_line) };
      }
      const { content } = page;
      if (content?.format !== 'text') return { path, not_shown: content?.format ?? 'submodule' };
      await noteShownFiles(agent, review, [{ path, version, isWhole: start_line === 1 }]);
      return { path, version, ...pageOfText(content.text, start_line) };
    },
  }),
};
