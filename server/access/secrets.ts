import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** Enough for random secrets, which cannot be guessed. Passwords need a slow hash. */
export function digest(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(expected)));
}

/** One that can be read out and typed: no capitals, no punctuation. */
export function newPassword(): string {
  return randomBytes(10).toString('hex');
}

/** It tells a personal token from a password, and lets scanners find a leaked one. */
export const TOKEN_PREFIX = 'wgl_';
