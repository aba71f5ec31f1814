import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import type { DepotWriter } from '../../repositories/index.ts';
import { typedIn } from './catch-up.ts';
import { treeOf } from './commit.ts';
import { readDocument } from './updates.ts';

/** An edit's texts as a commit on its base, with the Yjs snapshot of what that holds. */
export async function commitUnsaved(
  ctx: Context,
  writer: DepotWriter,
  edit: EditRecord,
): Promise<{ commit: string; snapshot: string }> {
  const doc = await readDocument(ctx.app, edit.id);
  const author = identityOf(await loadUser(ctx, signedIn(ctx.actor)));
  const commit = await writer.depot.writeCommit({
    tree: await treeOf(ctx, writer, edit.base, typedIn(edit, doc)),
    parents: [edit.base],
    author,
    committer: author,
    message: 'Unsaved changes',
  });
  return { commit, snapshot: snapshotOf(doc) };
}
