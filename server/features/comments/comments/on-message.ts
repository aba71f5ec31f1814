// Comments on a review's commit message.
import type {
  CommentContext,
  ContextInput,
  Position,
} from '../../../../models/contracts/comments/comments.ts';
import {
  linesInMessage,
  type MessageText,
  passageAt,
} from '../../../../models/rules/comments/passages.ts';
import { bareLines } from '../../../../models/rules/comments/suggestions.ts';
import { MESSAGE_FILE } from '../../../../models/rules/repositories/diffs/message-file.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { anchorOf } from '../../repositories/index.ts';
import { loadReview, messageOfCommit, messageOfVersion } from '../../reviews/index.ts';
import type { CodeTarget } from './target.ts';

const EXCERPT = { lines: 5, lineLength: 256 };

/** A version's message or a commit's. Given the digest of a version's first message, it is that. */
export async function loadMessage(
  ctx: Context,
  target: CodeTarget,
  { version = target.versions.length, message }: Pick<ContextInput, 'version' | 'message'>,
): Promise<MessageText & { among?: string }> {
  if (target.review === null)
    throw new NotFound(`There is no file ${MESSAGE_FILE} in ${target.topic}.`);
  const review = await loadReview(ctx, target.review);
  if (message?.commit) return messageOfCommit(ctx, review, version, message.commit);
  const last = await messageOfVersion(ctx, review, version);
  if (!message || message.digest === last.digest) return last;
  const first = await messageOfVersion(ctx, review, version, 'first');
  return message.digest === first.digest ? first : last;
}

/** It stores no `lines`, so no suggestion in it can be applied. */
export async function messageContext(
  ctx: Context,
  target: CodeTarget,
  input: ContextInput,
): Promise<CommentContext> {
  const current = await loadMessage(ctx, target, input);
  const { digest, text, among } = current;
  const { message: seen = { digest }, rightLine: asked, leftLine } = input;
  if (leftLine && !asked) throw new NotFound('The commit message has no left side.');

  const ofCommit = seen.commit ? { commit: seen.commit } : {};
  const onFile = {
    file: MESSAGE_FILE,
    name: 'Commit message',
    md5: anchorOf(MESSAGE_FILE),
    leftLine: null,
  };
  if (!asked) return { ...onFile, rightLine: null, message: { digest, ...ofCommit } };

  const found = linesInMessage({ ...input, message: seen }, current);
  // The line was rewritten while the comment was being typed, so it is outdated from the start.
  if (!found) {
    return {
      ...onFile,
      rightLine: asked,
      line: asked,
      message: { digest: seen.digest, ...ofCommit },
    };
  }

  const { startLine, rightLine } = found;
  const upToIt = bareLines(text).slice(0, rightLine);
  if (upToIt.length < rightLine)
    throw new NotFound(`There is no line ${rightLine} in the commit message.`);
  const passage = passageAt(text, found, among);
  return {
    ...onFile,
    rightLine,
    line: rightLine,
    ...(startLine && startLine < rightLine && { startLine }),
    content: upToIt.slice(-EXCERPT.lines).map((line) => truncate(` ${line}`, EXCERPT.lineLength)),
    message: { digest, ...ofCommit, ...(passage && { passage }) },
  };
}

export function positionInMessage(context: CommentContext, message: MessageText): Position {
  const lines = linesInMessage(context, message);
  const outdated = Boolean(context.rightLine) && !lines;
  return { file: MESSAGE_FILE, leftLine: null, rightLine: null, ...lines, outdated };
}
