import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { settingKeys } from './testing/surface.ts';
import { rooms } from './wiring.ts';

const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
const read = (name) => readFileSync(`docs/${name}`, 'utf8');

describe('the manual', () => {
  it('has every setting', () => {
    const page = read('settings.md');
    expect(settingKeys().filter((key) => !page.includes(`\`${key}\``))).toEqual([]);
  });

  it('has every room', () => {
    const text = pages.map(read).join('');
    expect(Object.keys(rooms).filter((kind) => !new RegExp(`\`${kind}[:\`]`).test(text))).toEqual(
      [],
    );
  });

  it('is all listed in the README', () => {
    const readme = readFileSync('README.md', 'utf8');
    expect(pages.filter((name) => !readme.includes(`(docs/${name})`))).toEqual([]);
  });
});
