import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { settingKeys } from './testing/surface.ts';
import { rooms } from './wiring/index.ts';

const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
const read = (name) => readFileSync(`docs/${name}`, 'utf8');

const prose = (file) => readFileSync(file, 'utf8').replace(/^(`{3,}).*?^\1/gms, '');

function anchorsOf(file) {
  return [...prose(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function brokenLinksIn(file) {
  const text = prose(file).replace(/`[^`\n]*`/g, '');
  const targets = [...text.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, target]) => target);
  const broken = targets.filter((target) => {
    const [path, anchor] = target.split('#');
    const linked = path ? join(dirname(file), path) : file;
    return !existsSync(linked) || (anchor && !anchorsOf(linked).includes(anchor));
  });
  return broken.map((target) => `${file}: ${target}`);
}

describe('the manual', () => {
  it('links only to pages and headings that exist', () => {
    const inDocs = pages.map((name) => `docs/${name}`);
    const files = ['README.md', 'CONTRIBUTING.md', 'SECURITY.md', ...inDocs];
    expect(files.flatMap(brokenLinksIn)).toEqual([]);
  });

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
