import { describe, expect, it } from 'vitest';

// Those left out are entry points, which only a browser or its worker loads.
const MODULES = import.meta.glob([
  '../**/*.{ts,tsx}',
  '!../**/*.test.{ts,tsx}',
  '!../main.tsx',
  '!./first-screen/inline.ts',
  '!../ui/highlight/worker.ts',
  '!../features/editing/monaco/bundle.ts',
]);

describe('without a browser', () => {
  it('imports every module', async () => {
    for (const name of ['window', 'document', 'location']) expect(name in globalThis).toBe(false);
    expect(Object.keys(MODULES).length).toBeGreaterThan(300);
    for (const load of Object.values(MODULES)) await load();
  });
});
