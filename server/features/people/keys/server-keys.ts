// The keys by which the server proves itself: to SSH clients, and to a mirror's upstream.
import { retryOnDuplicateKey } from '../../../../models/db/table.ts';
import type { App } from '../../../core/context.ts';
import { Unavailable } from '../../../core/errors.ts';
import { describeKey, parseKey } from './public-keys.ts';

export const HOST_KEY = 'host';

export interface ServerKey {
  secret: string;
  key: string;
  fingerprint: string;
}

async function newSecretKey(): Promise<string> {
  const { private: secret } = (await import('ssh2')).default.utils.generateKeyPairSync('ed25519');
  // The library cannot read back the rare key whose first byte is zero.
  return (await parseKey(secret)) ? secret : newSecretKey();
}

/** It is made at first use, and kept in the database, so that all processes and backups have it. */
export function serverKey({ database, secrets }: App, id: string): Promise<ServerKey> {
  const { serverKeys } = database.tables;
  const purpose = `ssh key:${id}`;
  return retryOnDuplicateKey(async () => {
    const stored = await serverKeys.findOne({ id });
    const secret = stored ? secrets.open(purpose, stored.sealed) : await newSecretKey();
    if (!stored) await serverKeys.insert({ id, sealed: await secrets.seal(purpose, secret) });
    const parsed = await parseKey(secret);
    if (!parsed) throw new Unavailable(`The server's SSH key "${id}" is damaged.`);
    return { secret, ...describeKey(parsed) };
  });
}
