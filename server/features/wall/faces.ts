import type { Face } from '../../../models/contracts/wall.ts';
import { type Context, unrestricted } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import type { StoredFile } from '../../http/route.ts';
import { loadAvatar } from '../users/index.ts';

export type FaceOf = (user: string) => Face;

export async function loadFaces({ app, db }: Context, ids: readonly string[]): Promise<FaceOf> {
  const users = ids.length > 0 ? await db.users.find({ id: { $in: [...new Set(ids)] } }) : [];
  const byId = new Map(users.map((user) => [user.id, user]));
  return (id) => {
    const user = byId.get(id);
    const name = (app.settings.users.display_fullname && user?.fullName) || id;
    return { id, name, avatar: user?.avatar ?? null };
  };
}

/** A picture's name cannot be guessed, so whoever has it was given it, and needs no account. */
export async function loadPicture(ctx: Context, id: string, avatar: string): Promise<StoredFile> {
  if ((await ctx.db.users.count({ id, avatar })) === 0) {
    throw new NotFound('There is no such picture.');
  }
  return loadAvatar(unrestricted(ctx), id);
}
