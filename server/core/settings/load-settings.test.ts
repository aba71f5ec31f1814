import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { publicUrl } from '../address.ts';
import { loadSettings } from './load-settings.ts';

function load(file, flags = {}, env = {}) {
  const data = scratchFolder();
  writeFileSync(join(data, 'waggle.json'), file);
  return loadSettings(flags, { WAGGLE_DATA: data, ...env });
}

describe('settings', () => {
  it('come from a flag, else the environment, else the file, else the default', () => {
    const ports = [
      load('{"port":1}', { port: '3' }, { WAGGLE_PORT: '2' }),
      load('{"port":1}', {}, { WAGGLE_PORT: '2' }),
      load('{"port":1}', {}, { WAGGLE_PORT: '' }),
      load('{}'),
    ].map(({ port }) => port);
    expect(ports).toEqual([3, 2, 1, 3000]);
  });

  it.each([
    ['nested', '{"reviews":{"more_context_lines":5}}'],
    ['dotted', '{"reviews.more_context_lines":"5"}'],
    ['with a BOM and CRLF', '\uFEFF{\r\n"reviews.more_context_lines": 5\r\n}\r\n'],
    ['in UTF-16', Buffer.from('\uFEFF{"reviews.more_context_lines":5}', 'utf16le')],
  ])('are read %s', (_form, file) => {
    expect(load(file).reviews).toMatchObject({
      more_context_lines: 5,
      max_bottom_context_lines: 10,
    });
  });

  it.each([
    [
      ['{"reviews":{"more_context":5}}'],
      /reviews\.more_context in .*waggle\.json: There is no such key/,
    ],
    [['{"queue.workers":-1}'], /queue\.workers in/],
    [['{"port":1,}'], /Cannot read .*waggle\.json/],
    [[''], /must hold a JSON object/],
    [['[]'], /must hold a JSON object/],
    [['{}', { port: 'eighty' }], /Bad setting --port/],
    [['{}', {}, { WAGGLE_URL: 'example.com' }], /Bad setting WAGGLE_URL/],
  ])('that are bad are named: %j', (input, message) => {
    expect(() => load(...input)).toThrow(message);
  });

  it('give a public address', () => {
    expect(publicUrl(load('{"host":"::1","port":80}'))).toBe('http://[::1]');
    expect(publicUrl(load('{"url":"https://example.com/"}'))).toBe('https://example.com');
  });
});
