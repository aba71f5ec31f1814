import { createHash } from 'node:crypto';

/**
 * Names the server behind a URL, or behind Git's `user@host:path`. It is a hash, since waiting tasks
 * store it and an address may be a secret.
 */
export function destinationOf(address: string): string {
  const host = URL.canParse(address) ? new URL(address).host : /([^@/]*):/.exec(address)?.[1];
  return createHash('sha256')
    .update(host ?? '')
    .digest('base64url');
}
