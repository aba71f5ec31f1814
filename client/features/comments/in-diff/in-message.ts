// Comments on the commit message. They are placed by the very text that is on screen.
import type {
  CommentContext,
  ContextInput,
} from '../../../../models/contracts/comments/comments.ts';
import type { MessageFile } from '../../../../models/contracts/reviews/commits.ts';
import {
  linesInMessage,
  type MessageText,
  passageAt,
} from '../../../../models/rules/comments/passages.ts';
import { type DiffLine, textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { MESSAGE_FILE } from '../../../../models/rules/repositories/diffs/message-file.ts';
import type { Comparison, Spot } from './placement.ts';

export type OnMessage = Pick<CommentContext, 'message' | 'version' | 'startLine' | 'rightLine'>;

function sidesOf({ file, diff, leftDigest }: MessageFile): Record<'left' | 'right', MessageText> {
  return {
    left: { digest: leftDigest ?? '', text: textOf(diff.left) },
    right: { digest: file.digest ?? '', text: textOf(diff.right) },
  };
}

/** The context of a new comment. A removed line is one of the earlier version's message. */
export function contextInMessage(
  { from, to, commit }: Comparison,
  shown: MessageFile,
  line?: DiffLine,
): ContextInput {
  const isRemoved = line?.right === null;
  const { digest, text } = sidesOf(shown)[isRemoved ? 'left' : 'right'];
  const rightLine = line?.right ?? line?.left ?? undefined;
  const message = { digest, commit: commit?.id, passage: passageAt(text, { rightLine }) };
  return { version: isRemoved ? from : to, file: MESSAGE_FILE, rightLine, message };
}

/** One commit shows what was written on it, and what was written elsewhere on words that it has. */
export function spotInMessage(
  { to, commit, message }: Comparison,
  written: OnMessage,
): Spot | null {
  if (!message) return null;
  const ofCommit = written.message?.commit;
  const isOwn = !commit || ofCommit === commit.id;
  if (!isOwn && ofCommit && written.version === to) return null;

  const { left, right } = sidesOf(message);
  const file = MESSAGE_FILE;
  const lines = linesInMessage(written, right);
  if (lines) {
    const { startLine, rightLine } = lines;
    const range = startLine ? { startLine, rightLine } : undefined;
    return { file, address: { rightLine }, outdated: false, range };
  }
  const leftLine = linesInMessage(written, left)?.rightLine;
  if (leftLine) return { file, address: { leftLine }, outdated: false };
  return isOwn ? { file, address: {}, outdated: Boolean(written.rightLine) } : null;
}
