import { createHash, createPublicKey } from 'node:crypto';
import type { ParsedKey } from 'ssh2';
import { invalidField } from '../../../core/errors.ts';

const LEAST_RSA_BITS = 2048;

/** Options, as in `from="…" ssh-ed25519 AAAA… laptop`, come before it. */
const KEY_IN_LINE = /(?:^|\s)((?:ssh|ecdsa|sk)-[\w@.-]+)\s+(AAAA[\w+/=]+)(.*)$/;

export interface PublicKey {
  key: string;
  fingerprint: string;
  comment: string;
}

/** The library is loaded at first use, since many servers never need it. */
export async function parseKey(text: string | Buffer): Promise<ParsedKey | null> {
  const parsed = (await import('ssh2')).default.utils.parseKey(text);
  return parsed instanceof Error ? null : parsed;
}

export function fingerprintOf(blob: Buffer): string {
  return `SHA256:${createHash('sha256').update(blob).digest('base64').replace(/=+$/, '')}`;
}

export function describeKey(parsed: ParsedKey): Omit<PublicKey, 'comment'> {
  const blob = parsed.getPublicSSH();
  return { key: `${parsed.type} ${blob.toString('base64')}`, fingerprint: fingerprintOf(blob) };
}

function refuse(reason: string): never {
  throw invalidField('key', reason);
}

function bitsOf(parsed: ParsedKey): number | undefined {
  try {
    return createPublicKey(parsed.getPublicPEM()).asymmetricKeyDetails?.modulusLength;
  } catch {
    return refuse('Is damaged. Copy the whole line of the .pub file.');
  }
}

export async function readPublicKey(text: string): Promise<PublicKey> {
  if (/PRIVATE KEY|^PuTTY-User-Key/.test(text)) {
    refuse('Is a private key, which must stay secret. Give the file that ends in .pub.');
  }
  if (/[\r\n]/.test(text)) refuse('Must be one line, such as "ssh-ed25519 AAAA… laptop".');
  const match = KEY_IN_LINE.exec(text);
  if (!match) refuse('Is not an SSH key. One starts like "ssh-ed25519 AAAA".');
  const [, type = '', base64, comment = ''] = match;
  if (match.index > 0) refuse(`Waggle cannot obey the options before ${type}. Leave them out.`);
  if (!/^(ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp\d+)$/.test(type)) {
    refuse(`Keys of the type ${type} are not supported. Use Ed25519, ECDSA or RSA.`);
  }
  const parsed = await parseKey(`${type} ${base64}`);
  if (!parsed) refuse('Is damaged. Copy the whole line of the .pub file.');
  if ((bitsOf(parsed) ?? LEAST_RSA_BITS) < LEAST_RSA_BITS) {
    refuse(`An RSA key needs at least ${LEAST_RSA_BITS} bits.`);
  }
  return { ...describeKey(parsed), comment: comment.trim() };
}
