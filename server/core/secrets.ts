import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { link, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, Unavailable } from './errors.ts';

declare module './context.ts' {
  interface App {
    secrets: Secrets;
  }
}

export const KEY_FILE = 'secret-key';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

function readKey(file: string): Buffer | null {
  try {
    const key = Buffer.from(readFileSync(file, 'utf8'), 'base64');
    if (key.length === KEY_BYTES) return key;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return null;
    throw error;
  }
  throw new Unavailable(`The key in ${file} is damaged. Restore it from a backup.`);
}

/**
 * Makes the key file durable before anything is encrypted with it. Windows cannot sync a folder.
 */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** `link` is atomic and never overwrites, so processes that race all end up with the first key. */
async function createKey(file: string): Promise<void> {
  const tempFile = `${file}.${randomUUID()}`;
  const text = `${randomBytes(KEY_BYTES).toString('base64')}\n`;
  try {
    await writeFile(tempFile, text, { mode: 0o600, flush: true });
    await link(tempFile, file);
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
  } finally {
    await rm(tempFile, { force: true });
  }
  await syncFolder(dirname(file));
}

/**
 * Encrypts small secrets that Waggle must read again, so that the database alone does not reveal
 * them. Each is bound to a `purpose`, such as `totp:<user>`, and decrypts for no other.
 */
export class Secrets {
  readonly #file: string;
  #key: Buffer | null = null;

  constructor(dataFolder: string) {
    this.#file = join(dataFolder, KEY_FILE);
  }

  async seal(purpose: string, secret: string): Promise<string> {
    if (!this.#loadKey()) await createKey(this.#file);
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#existingKey(), nonce);
    cipher.setAAD(Buffer.from(purpose));
    const content = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), content]).toString('base64url');
  }

  open(purpose: string, sealed: string): string {
    const key = this.#existingKey();
    const bytes = Buffer.from(sealed, 'base64url');
    const contentStart = NONCE_BYTES + TAG_BYTES;
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(NONCE_BYTES, contentStart));
      const content = decipher.update(bytes.subarray(contentStart));
      return Buffer.concat([content, decipher.final()]).toString();
    } catch {
      throw new Unavailable(`A stored secret does not open with the data folder's ${KEY_FILE}.`);
    }
  }

  /** Like `open`, but returns null if the secret cannot be decrypted. */
  tryOpen(purpose: string, sealed: string): string | null {
    try {
      return this.open(purpose, sealed);
    } catch (error) {
      if (error instanceof Unavailable) return null;
      throw error;
    }
  }

  #loadKey(): Buffer | null {
    this.#key ??= readKey(this.#file);
    return this.#key;
  }

  #existingKey(): Buffer {
    const key = this.#loadKey();
    if (!key) throw new Unavailable(`The data folder has lost its ${KEY_FILE} file.`);
    return key;
  }
}
