import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './scratch.ts';

export function newPublicKey() {
  const { x } = generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' });
  const blob = Buffer.concat([
    Buffer.from('\0\0\0\vssh-ed25519\0\0\0 '),
    Buffer.from(x, 'base64url'),
  ]);
  return `ssh-ed25519 ${blob.toString('base64')}`;
}

/** A key that OpenSSH made, and the `ssh` command that uses nothing else. */
export function newKeyPair(...options: string[]) {
  const file = join(scratchFolder(), 'key');
  execFileSync('ssh-keygen', [
    '-q',
    '-N',
    '',
    '-C',
    'laptop',
    '-t',
    'ed25519',
    ...options,
    '-f',
    file,
  ]);
  const settings = [
    'IdentitiesOnly=yes',
    'BatchMode=yes',
    'StrictHostKeyChecking=accept-new',
    'LogLevel=error',
    `UserKnownHostsFile=${file}.hosts`,
  ];
  return {
    file,
    key: readFileSync(`${file}.pub`, 'utf8'),
    ssh: ['ssh', '-F', '/dev/null', '-i', file, ...settings.flatMap((one) => ['-o', one])],
  };
}
