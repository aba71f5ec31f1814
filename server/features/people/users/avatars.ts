import { randomUUID } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import type { User } from '../../../../models/contracts/people/users.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, NotFound, TooLarge } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import { transact } from '../../../core/transact.ts';
import { StoredFile } from '../../../http/route.ts';
import { saveUser } from './commands.ts';
import { loadUser } from './queries.ts';

/** How each format starts, read as Latin-1. SVG is left out, since it can hold a script. */
const SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };

function pathOf(ctx: Context, avatar: string): string {
  return join(ctx.app.settings.data, 'avatars', avatar);
}

async function store(ctx: Context, file: File): Promise<string> {
  const limit = ctx.app.settings.limits.avatar_bytes;
  if (file.size > limit) throw new TooLarge(`File too large (>${describeLimit(limit)})`);
  const bytes = Buffer.from(await file.arrayBuffer());
  const start = bytes.toString('latin1', 0, 12);
  const [format] = Object.entries(SIGNATURES).find(([, pattern]) => pattern.test(start)) ?? [];
  if (!format) throw invalidField('file', 'Must be a PNG, JPEG, GIF or WebP picture.');

  const avatar = `${randomUUID()}.${format}`;
  await mkdir(dirname(pathOf(ctx, avatar)), { recursive: true });
  await writeFile(pathOf(ctx, avatar), bytes, { flush: true });
  return avatar;
}

/** With no file, the browser draws the picture from the name again. */
export async function setAvatar(ctx: Context, id: string, file: File | null): Promise<User> {
  authorize(ctx.actor, 'user.edit', await loadUser(ctx, id));
  const avatar = file && (await store(ctx, file));
  const { user, replaced } = await transact(ctx, async (tx) => {
    const current = await loadUser(tx, id);
    return { user: await saveUser(tx, { ...current, avatar }), replaced: current.avatar };
  });
  if (replaced) await rm(pathOf(ctx, replaced), { force: true });
  return user;
}

export async function loadAvatar(ctx: Context, id: string): Promise<StoredFile> {
  const { avatar } = await loadUser(ctx, id);
  if (!avatar) throw new NotFound(`${id} has uploaded no picture.`);
  return new StoredFile(avatar, pathOf(ctx, avatar), `image/${extname(avatar).slice(1)}`);
}
