import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../testing/scratch.ts';
import { KEY_FILE, Secrets } from './secrets.ts';

describe('a sealed secret', () => {
  it('opens in every process, also if all of them made the key at once', async () => {
    const folder = scratchFolder();
    const sealers = Array.from({ length: 8 }, () => new Secrets(folder));
    const sealed = await Promise.all(sealers.map((secrets) => secrets.seal('door', 'pässword')));

    expect(new Set(sealed).size).toBe(8);
    for (const text of sealed)
      expect(await new Secrets(folder).open('door', text)).toBe('pässword');
    expect(readdirSync(folder)).toEqual([KEY_FILE]);
    expect(statSync(join(folder, KEY_FILE)).mode & 0o777).toBe(0o600);
  });

  it('does not open for another purpose, or once changed or cut', async () => {
    const secrets = new Secrets(scratchFolder());
    const sealed = await secrets.seal('door', 'password');
    const changed = `${sealed[0] === 'A' ? 'B' : 'A'}${sealed.slice(1)}`;

    expect(() => secrets.open('window', sealed)).toThrow('does not open');
    expect(() => secrets.open('door', changed)).toThrow('does not open');
    expect(() => secrets.open('door', sealed.slice(0, 22))).toThrow('does not open');
  });

  it('names a key that is lost or damaged, and does not replace it', async () => {
    const sealed = await new Secrets(scratchFolder()).seal('door', 'password');
    const folder = scratchFolder();
    expect(() => new Secrets(folder).open('door', sealed)).toThrow('lost its secret-key');
    expect(readdirSync(folder)).toEqual([]);

    writeFileSync(join(folder, KEY_FILE), 'short');
    await expect(new Secrets(folder).seal('door', 'password')).rejects.toThrow('is damaged');
  });
});
