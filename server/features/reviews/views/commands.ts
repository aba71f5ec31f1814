import { randomUUID } from 'node:crypto';
import type { SavedView } from '../../../../models/contracts/reviews/views.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField, NotFound } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';

/** Each is counted for as long as a list is on screen. */
const MAX_VIEWS = 12;

export async function viewsOf({ db }: Context, user: string): Promise<SavedView[]> {
  return (await db.savedViews.findOne({ user }))?.views ?? [];
}

function editViews(ctx: Context, edit: (views: SavedView[]) => SavedView[]): Promise<void> {
  const user = signedIn(ctx.actor);
  return transact(ctx, async (tx) => {
    const views = edit(await viewsOf(tx, user));
    if (new Set(views.map(({ name }) => name.toLowerCase())).size < views.length) {
      throw invalidField('name', 'You already have a view with this name.');
    }
    await tx.db.savedViews.update({ user }, { $set: { views } }, { upsert: true });
    await tx.record({ type: 'views.changed', data: { user, views } });
  });
}

export async function addView(ctx: Context, input: Omit<SavedView, 'id'>): Promise<SavedView> {
  const view = { ...input, id: randomUUID() };
  await editViews(ctx, (views) => {
    if (views.length < MAX_VIEWS) return [...views, view];
    throw new Conflict(`You can save at most ${MAX_VIEWS} views. Delete one first.`);
  });
  return view;
}

export function renameView(ctx: Context, id: string, name: string): Promise<void> {
  return editViews(ctx, (views) => {
    if (!views.some((view) => view.id === id)) throw new NotFound('There is no such view.');
    return views.map((view) => (view.id === id ? { ...view, name } : view));
  });
}

export function deleteView(ctx: Context, id: string): Promise<void> {
  return editViews(ctx, (views) => views.filter((view) => view.id !== id));
}
