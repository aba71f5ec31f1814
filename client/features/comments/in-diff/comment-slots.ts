import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { askToLogIn, session } from '../../../api/session.ts';
import type { DiffSlots } from '../../../diff/state/actions.ts';
import type { DiffStore } from '../../../diff/state/diff-store.ts';
import { type ComposerSlot, openComposer } from '../../../sync/composers.ts';
import { type Comparison, contextAt, extendedTo } from './placement.ts';

/** The slots that let a diff's reader start comments. */
export function commentSlots(
  topic: Topic,
  store: DiffStore,
  comparison: Comparison,
  composers: readonly ComposerSlot[],
): Pick<DiffSlots, 'startComment' | 'extendComment'> {
  function startComment(file: FileView, line?: DiffLine): void {
    const { user } = session();
    if (!user) {
      askToLogIn();
      return;
    }
    store.open(file);
    openComposer({ user: user.id, topic, context: contextAt(comparison, file, line) });
  }

  function extendComment(file: FileView, line: DiffLine): void {
    const extended = extendedTo(composers, contextAt(comparison, file, line));
    if (extended) openComposer(extended);
    else startComment(file, line);
  }

  return { startComment, extendComment };
}
