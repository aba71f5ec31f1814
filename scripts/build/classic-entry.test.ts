import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { asClassicScript } from './classic-entry.ts';

function convert(code, exports) {
  const chunk = (fileName, code) => ({ type: 'chunk', fileName, code, imports: [], exports });
  const app = { ...chunk('assets/app.js', code), imports: ['assets/helpers.js'] };
  return asClassicScript(app, { app, helpers: chunk('assets/helpers.js', 'export const two = 2') });
}

it('holds what the chunk imports, and knows its own address', async () => {
  const code =
    'import { two } from "./helpers.js"; const url = import.meta.url; export { two as in, url }';
  const window = { document: { currentScript: { src: 'https://example.com/start.js' } } };
  runInNewContext(await convert(code, ['in', 'url']), window);
  expect({ ...window.waggleApp }).toMatchObject({ in: 2, url: 'https://example.com/start.js' });
});

it('refuses an export that changes, of which later chunks would see only the first value', async () => {
  const code = 'export let count = 0; export function add() { count += 1 }';
  await expect(convert(code, ['add', 'count'])).rejects.toThrow('export count is a variable');
});
