import type { TextContent } from '../../../../models/contracts/repositories/diffs.ts';
import {
  bareLines,
  replaceLines,
  sameLines,
} from '../../../../models/rules/comments/suggestions.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { parseLfsPointer } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { Context } from '../../../core/context.ts';
import { canHold, encodeFile, survivesSaving } from '../../../core/text.ts';
import type { Depot } from '../../../depot/depot.ts';
import { readContent } from '../../repositories/index.ts';
import { type Located, refusal, stale } from './locate.ts';

/** A file's text, if writing it back would give the very same bytes. */
async function loadText(
  ctx: Context,
  depot: Depot,
  commit: string,
  { source, path }: Located,
): Promise<TextContent> {
  const entry = await depot.fileAt(commit, path);
  if (!entry) throw stale(source);
  if (entry.kind === 'symlink' || entry.kind === 'submodule') {
    throw refusal(source, `is on ${path}, which is a ${entry.kind}`);
  }
  const content = await readContent(ctx, depot, { id: entry.id, commit, path });
  if (content.lfs || parseLfsPointer(textOf(content)))
    throw refusal(source, `is on ${path}, which is in Git LFS`);
  if (content.format !== 'text') throw refusal(source, `is on ${path}, which is not text`);
  if (!survivesSaving(content, await depot.content(entry.id))) {
    throw refusal(source, `would alter other bytes of ${path}, read as ${content.encoding}`);
  }
  return content;
}

function checkFit(content: TextContent, inOrder: readonly Located[]): void {
  const present = bareLines(content.text);
  for (const [index, { source, start, end, expected, lines }] of inOrder.entries()) {
    if (!sameLines(present.slice(start, end), expected)) throw stale(source);
    if (sameLines(lines, expected)) throw refusal(source, 'changes nothing');
    const above = inOrder[index - 1];
    if (above && above.end > start) {
      throw refusal(source, `overlaps the one in ${above.source.name}`);
    }
    if (!canHold(content.encoding, lines.join('\n'))) {
      const remedy = 'Leave them out, or push the file in UTF-8 first';
      throw refusal(
        source,
        `has characters that a ${content.encoding} file cannot hold. ${remedy}`,
      );
    }
  }
}

/** The new bytes of each file of a commit that the suggestions touch. */
export async function rewriteFiles(
  ctx: Context,
  depot: Depot,
  commit: string,
  suggestions: readonly Located[],
): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  const inOrder = suggestions.toSorted((a, b) => a.start - b.start);
  for (const first of inOrder) {
    if (files.has(first.path)) continue;
    const inFile = inOrder.filter(({ path }) => path === first.path);
    const content = await loadText(ctx, depot, commit, first);
    checkFit(content, inFile);
    files.set(first.path, encodeFile(content, replaceLines(content.text, inFile)));
  }
  return files;
}
