import type { SignedCommit } from '../depot.ts';

/** A header goes on over the lines that start with a space. */
const SIGNATURE = /^gpgsig(?:-sha256)? (.*\n(?: .*\n)*)/m;

export function splitSignature(raw: Buffer): SignedCommit | null {
  const headers = raw.toString('latin1', 0, raw.indexOf('\n\n') + 1);
  const found = SIGNATURE.exec(headers);
  if (!found) return null;
  const { 0: header, 1: lines = '', index } = found;
  const email = /^committer [^<\n]*<([^>\n]*)>/m.exec(headers)?.[1] ?? '';
  return {
    signature: lines.replaceAll('\n ', '\n'),
    payload: Buffer.concat([raw.subarray(0, index), raw.subarray(index + header.length)]),
    committerEmail: Buffer.from(email, 'latin1').toString(),
  };
}
