// Checks the signatures that `ssh-keygen -Y sign` makes, in the format of OpenSSH's PROTOCOL.sshsig.
import { createHash, createPublicKey, verify } from 'node:crypto';
import type { Context } from '../../../core/context.ts';
import type { SignedCommit } from '../../../depot/depot.ts';
import { fingerprintOf, parseKey } from './public-keys.ts';

const ARMOURED = /^-----BEGIN SSH SIGNATURE-----\n([^-]+)-----END SSH SIGNATURE-----/;
const MAGIC = Buffer.from('SSHSIG');
const VERSION = Buffer.of(0, 0, 0, 1);
const LENGTH_BYTES = 4;

/** By the kind of signature: its digest, and the size of each of ECDSA's numbers. SHA-1 is left out. */
const SCHEMES = new Map<string, { digest: string | null; bytes?: number }>([
  ['ssh-ed25519', { digest: null }],
  ['rsa-sha2-256', { digest: 'sha256' }],
  ['rsa-sha2-512', { digest: 'sha512' }],
  ['ecdsa-sha2-nistp256', { digest: 'sha256', bytes: 32 }],
  ['ecdsa-sha2-nistp384', { digest: 'sha384', bytes: 48 }],
  ['ecdsa-sha2-nistp521', { digest: 'sha512', bytes: 66 }],
]);

/** Each field comes after its length. */
function fieldsIn(bytes: Buffer): Buffer[] {
  const fields: Buffer[] = [];
  for (let at = 0; at + LENGTH_BYTES <= bytes.length; ) {
    const end = at + LENGTH_BYTES + bytes.readUInt32BE(at);
    fields.push(bytes.subarray(at + LENGTH_BYTES, end));
    at = end;
  }
  return fields;
}

function asField(content: Buffer | string): Buffer {
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(content.length);
  return Buffer.concat([length, Buffer.from(content)]);
}

function sideBySide(numbers: Buffer, bytes: number): Buffer {
  const padded = (one: Buffer): Buffer =>
    Buffer.concat([Buffer.alloc(bytes), one]).subarray(-bytes);
  return Buffer.concat(fieldsIn(numbers).map(padded));
}

async function holds(
  key: string,
  payload: Buffer,
  hash: string,
  signature: Buffer,
): Promise<boolean> {
  const [kind, value = Buffer.alloc(0)] = fieldsIn(signature);
  const scheme = SCHEMES.get(String(kind));
  const parsed = await parseKey(key);
  if (!scheme || !parsed || !['sha256', 'sha512'].includes(hash)) return false;
  if (parsed.type !== String(kind).replace(/^rsa-.*/, 'ssh-rsa')) return false;

  const fields = ['git', '', hash, createHash(hash).update(payload).digest()];
  return verify(
    scheme.digest,
    Buffer.concat([MAGIC, ...fields.map(asField)]),
    { key: createPublicKey(parsed.getPublicPEM()), dsaEncoding: 'ieee-p1363' },
    scheme.bytes ? sideBySide(value, scheme.bytes) : value,
  );
}

/** The account whose key signed a commit, if the committer's address is that account's. */
export async function signerOf(
  { db }: Context,
  signed: SignedCommit | null,
): Promise<string | undefined> {
  const blob = Buffer.from(ARMOURED.exec(signed?.signature ?? '')?.[1] ?? '', 'base64');
  const start = Buffer.concat([MAGIC, VERSION]);
  if (!signed || !blob.subarray(0, start.length).equals(start)) return undefined;
  const [publicKey, , , hash, signature] = fieldsIn(blob.subarray(start.length));
  if (!publicKey || !signature) return undefined;

  const known = await db.sshKeys.findOne({ fingerprint: fingerprintOf(publicKey) });
  const account = known && (await db.users.findOne({ id: known.user }));
  if (!known || !account?.emails.includes(signed.committerEmail.toLowerCase())) return undefined;
  return (await holds(known.key, signed.payload, String(hash), signature)) ? account.id : undefined;
}
