import { hash, verify } from '@node-rs/argon2';

// One accented letter has two spellings in Unicode, and keyboards differ in which they type.

export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize('NFC'));
}

export function verifyPassword(passwordHash: string, password: string): Promise<boolean> {
  return verify(passwordHash, password.normalize('NFC'));
}
