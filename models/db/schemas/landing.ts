import { z } from 'zod';
import { Mirror } from '../../contracts/landing/mirrors.ts';
import { collection, UNIQUE } from './collection.ts';

const StoredMirror = Mirror.omit({ hasPassword: true, hasHook: true }).extend({
  /** The user name and password, encrypted. */
  signIn: z.string().nullable(),
  /** A hash of the secret in its webhook's address. */
  hook: z.string().nullable(),
  /** When the timer next fetches. */
  due: z.date(),
  /** The large files of these commits and their ancestors have been copied. */
  largeFilesAt: z.array(z.string()),
});
export type StoredMirror = z.infer<typeof StoredMirror>;

export const landingSchemas = {
  mirrors: collection(StoredMirror, [{ depot: 1 }, UNIQUE]),
};
