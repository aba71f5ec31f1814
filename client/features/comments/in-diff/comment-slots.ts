import type { ContextInput, Topic } from '../../../../models/contracts/comments/comments.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { isMessageFile } from '../../../../models/rules/repositories/diffs/message-file.ts';
import { askToLogIn, session } from '../../../api/session.ts';
import type { DiffSlots } from '../../../diff/state/actions.ts';
import type { DiffStore } from '../../../diff/state/diff-store.ts';
import {
  type ComposerSlot,
  changeComposer,
  openComposer,
  unsentIn,
} from '../../../sync/composers.ts';
import { startInCommit } from './in-commit.ts';
import { contextInMessage } from './in-message.ts';
import { type Comparison, contextAt, extendedTo } from './placement.ts';

/** A range lies in one version's own text. */
function rangeFrom(start: ContextInput, end: ContextInput): Pick<ContextInput, 'startLine'> {
  const { rightLine: startLine, version } = start;
  const isRange = startLine && version === end.version && startLine < (end.rightLine ?? 0);
  return isRange ? { startLine } : {};
}

/** The slots that let a diff's reader start comments. */
export function commentSlots(
  topic: Topic,
  store: DiffStore,
  comparison: Comparison,
  { composers, showComments }: { composers: readonly ComposerSlot[]; showComments(): void },
): Pick<DiffSlots, 'startComment' | 'extendComment'> {
  function startAt(file: FileView, line?: DiffLine): ReturnType<typeof startInCommit> {
    const { commit, to, message } = comparison;
    if (message && isMessageFile(file))
      return { context: contextInMessage(comparison, message, line) };
    return commit
      ? startInCommit(commit, to, file, line)
      : { context: contextAt(comparison, file, line) };
  }

  function startComment(file: FileView, line?: DiffLine, first?: DiffLine): void {
    const { user } = session();
    if (!user) {
      askToLogIn();
      return;
    }
    store.open(file);
    const { context, quote } = startAt(file, line);
    const range = first && rangeFrom(startAt(file, first).context, context);
    const slot = { user: user.id, topic, context: { ...context, ...range } };
    openComposer(slot);
    if (quote) {
      const typed = unsentIn(slot)?.text.trimEnd();
      changeComposer(slot, { text: typed ? `${typed}\n\n${quote}` : quote });
    }
    if (!context.file) showComments();
  }

  function extendComment(file: FileView, line: DiffLine): void {
    const extended = extendedTo(composers, startAt(file, line).context);
    if (extended) openComposer(extended);
    else startComment(file, line);
  }

  return { startComment, extendComment };
}
