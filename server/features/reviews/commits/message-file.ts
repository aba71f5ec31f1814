import type { TextContent } from '../../../../models/contracts/repositories/diffs.ts';
import type { MessageFile, MessageQuery } from '../../../../models/contracts/reviews/commits.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { splitLines } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { MESSAGE_FILE } from '../../../../models/rules/repositories/diffs/message-file.ts';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { anchorOf, changeDigestOf, editsBetween } from '../../repositories/index.ts';
import { messageOfCommit, messageOfVersion } from '../reviews/index.ts';

function asContent(text: string): TextContent {
  return { format: 'text', size: Buffer.byteLength(text), encoding: 'UTF-8', bom: false, text };
}

/** The earlier side is the message that its version arrived with, so that no edit since is hidden. */
export async function loadMessageFile(
  ctx: Context,
  review: Review,
  { from, to = lastVersionToRead(review), commit }: MessageQuery,
): Promise<MessageFile> {
  const right = await (commit
    ? messageOfCommit(ctx, review, to, commit)
    : messageOfVersion(ctx, review, to));
  const left = from && !commit ? await messageOfVersion(ctx, review, from, 'first') : null;
  return {
    file: {
      depotFile: MESSAGE_FILE,
      path: MESSAGE_FILE,
      anchor: anchorOf(MESSAGE_FILE),
      action: left ? 'edit' : 'add',
      type: 'text',
      digest: right.digest,
      changeDigest: changeDigestOf(undefined),
      added: 0,
      removed: 0,
      left: null,
      right: null,
    },
    diff: {
      left: left && asContent(left.text),
      right: asContent(right.text),
      edits: editsBetween(splitLines(left?.text ?? ''), splitLines(right.text)),
    },
    leftDigest: left?.digest ?? null,
  };
}
