// The requests and replies of Git LFS's own API. Its `ref` fields are ignored, since rights and
// locks are the same on every branch.
import { z } from 'zod';
import { blankable, Flag, Id, integerFrom } from '../../../../models/contracts/primitives.ts';
import type { Lock } from '../../../../models/contracts/repositories/locks.ts';

const Oid = z.string().regex(/^[0-9a-f]{64}$/, 'Must be a SHA-256 in lower case.');

export const OidParams = z.object({ oid: Oid });
export const NamedObject = z.object({ oid: Oid, size: z.int().min(0) });

export const BatchRequest = z.object({
  operation: z.enum(['download', 'upload']),
  transfers: blankable(z.array(z.string())),
  hash_algo: blankable(z.string()),
  /** Each is checked by itself, so that a bad one does not fail the rest. */
  objects: z.array(z.object({ oid: z.string(), size: z.number() })),
});
export type BatchRequest = z.infer<typeof BatchRequest>;

export interface ObjectAnswer {
  actions?: Partial<Record<'download' | 'upload' | 'verify', { href: string; header?: object }>>;
  error?: { code: number; message: string };
}

export interface BatchReply {
  transfer: 'basic';
  hash_algo: 'sha256';
  objects: (BatchRequest['objects'][number] & ObjectAnswer)[];
}

const LockPath = z
  .string()
  .normalize('NFC')
  .max(4096)
  .refine(
    (path) => path.split('/').every((name) => !/^\.{0,2}$|\p{Cc}/u.test(name)),
    'Must be a path from the root of the repository.',
  );

export const NewLock = z.object({ path: LockPath });
export const Unlock = z.object({ force: blankable(Flag) });

export const LockQuery = z.object({
  path: blankable(z.string().normalize('NFC')),
  id: blankable(Id),
  cursor: blankable(Id),
  limit: blankable(integerFrom(0)),
});
export type LockQuery = z.infer<typeof LockQuery>;

export interface WireLock {
  id: string;
  path: string;
  locked_at: string;
  owner: { name: string };
}

export function presentLock({ id, path, user, time }: Lock): WireLock {
  const locked_at = new Date(time * 1000).toISOString().replace('.000', '');
  return { id: String(id), path, locked_at, owner: { name: user } };
}
