import { describe, expect, it } from 'vitest';
import { changesPath, depotPathIn } from '../frame/changes-address.ts';

describe('the address of a list of changes', () => {
  it.each(['', 'jam', '2024', 'jam/fix/a/[id] #1?.txt', 'jam/main/50%/%2F', 'jam/main/...'])(
    'gives back the path %j',
    (path) => {
      const { pathname } = new URL(changesPath(`//${path}`), 'http://waggle.test');
      expect(depotPathIn(pathname)).toBe(path);
    },
  );

  it('is not that of a change, for a depot named like one', () => {
    expect(changesPath('//2024')).toBe('/changes/2024/...');
  });
});
