import { z } from 'zod';
import { blankable, type CallTable, event, IdParams, Label, Nothing, Time } from '../primitives.ts';

/** An account's public SSH key. It signs in over SSH, and vouches for the commits that it signs. */
export const SshKey = z.object({
  id: z.int(),
  user: z.string(),
  name: z.string(),
  /** Its type and its Base64, as in `authorized_keys`. */
  key: z.string(),
  /** As `ssh-keygen -l` prints it. */
  fingerprint: z.string(),
  /** Its account was disabled. It no longer signs in, but what it signed stays verified. */
  retired: z.boolean(),
  created: Time,
  lastUsed: Time.nullable(),
});
export type SshKey = z.infer<typeof SshKey>;

export const NewKey = z.object({
  /** By default, the key's own comment. */
  name: blankable(Label),
  key: z.string().trim().min(1).max(16_384),
});
export type NewKey = z.infer<typeof NewKey>;

export const keyEvents = [
  event('key.added', { key: SshKey }),
  event('key.removed', { key: SshKey }),
] as const;

const Keys = z.object({ keys: z.array(SshKey) });

export const keyCalls = {
  'GET /keys': {
    summary: 'List your SSH keys',
    /** The server's own fingerprint is null while it does not serve SSH. */
    reply: Keys.extend({ hostFingerprint: z.string().nullable() }),
  },
  'POST /keys': {
    summary: 'Add an SSH key, given as a line of authorized_keys',
    grantsAccess: true,
    body: NewKey,
    reply: Keys,
  },
  'DELETE /keys/:id': { summary: 'Remove one of your SSH keys', params: IdParams, reply: Nothing },
} satisfies CallTable;
