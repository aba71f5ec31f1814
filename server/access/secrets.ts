import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** A fast hash, which is enough for random secrets. Passwords need a slow one. */
export function digest(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(expected)));
}

/** A password that is easy to read out and type: no capitals, no punctuation. */
export function newPassword(): string {
  return randomBytes(10).toString('hex');
}

/** The prefix tells a personal token from a password, and lets scanners find a leaked one. */
export const TOKEN_PREFIX = 'wgl_';
