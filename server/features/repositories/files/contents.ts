import type { TextContent } from '../../../../models/contracts/repositories/diffs.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, TooLarge } from '../../../core/errors.ts';
import { readContent } from '../diffs/index.ts';
import { type FileAt, nothingAt } from './locate.ts';

/** The most that is decoded for someone who asks for it. */
export function largestText({ app: { settings } }: Context): number {
  return Math.max(settings.files.max_size, settings.limits.diff_bytes);
}

export async function contentIdAt(at: FileAt): Promise<string> {
  const node = await at.store.browser.nodeAt(at.commit, at.path);
  if (!node || node.kind === 'folder') throw nothingAt(at, 'file');
  if (node.kind === 'submodule') {
    throw new BadRequest(`${toDepotFile(at, at.path)} is a submodule, and has no content here.`);
  }
  return node.id;
}

export async function readText(ctx: Context, at: FileAt): Promise<TextContent & { id: string }> {
  const id = await contentIdAt(at);
  const limit = largestText(ctx);
  const content = await readContent(ctx, at.store, { ...at, id }, limit);
  if (content.format === 'text') return { ...content, id };
  const file = toDepotFile(at, at.path);
  throw content.format === 'binary'
    ? new BadRequest(`${file} is a binary file, and has no lines.`)
    : new TooLarge(`${file} is larger than the limit of ${limit} bytes (limits.diff_bytes).`);
}
