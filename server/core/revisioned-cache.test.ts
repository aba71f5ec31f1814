import { describe, expect, it, vi } from 'vitest';
import { RevisionedCache } from './revisioned-cache.ts';

describe('a revisioned cache', () => {
  it('loads once for all who ask at one revision', async () => {
    const cache = new RevisionedCache({ maxSize: 10 });
    const load = vi.fn(async () => 'value');
    const ask = () => cache.get('key', 'r1', load);
    expect([...(await Promise.all([ask(), ask()])), await ask()]).toEqual(Array(3).fill('value'));
    expect(load).toHaveBeenCalledOnce();
  });

  it('never answers a new revision with a load that began under the old one', async () => {
    const cache = new RevisionedCache({ maxSize: 10 });
    const slow = cache.get('key', 'r1', async () => 'old');
    const fresh = cache.get('key', 'r2', async (outdated) => `new, after ${outdated}`);
    expect(await Promise.all([slow, fresh])).toEqual(['old', 'new, after old']);
  });

  it('keeps neither a miss nor a failure', async () => {
    const cache = new RevisionedCache({ maxSize: 10 });
    expect(await cache.get('key', 'r1', async () => null)).toBeNull();
    await expect(cache.get('key', 'r1', () => Promise.reject(new Error('Away')))).rejects.toThrow();
    expect(await cache.get('key', 'r1', async () => 'found')).toBe('found');
  });
});
