import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listHelp, loadHelp } from './features/admin/info/help.ts';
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

  it('has each page once in the contents of the README and the app', async () => {
    const listed = (await listHelp()).map(({ page }) => `${page}.md`);
    expect(listed.sort()).toEqual(pages.sort());
  });

  it('is grouped, and starts with the walk-through', async () => {
    const contents = await listHelp();
    const groups = new Set(contents.map(({ group }) => group));
    expect([...groups]).toEqual(['Start', 'Using', 'Administering', 'Reference', 'Internals']);
    expect(contents[0]).toMatchObject({ page: 'first-review', title: 'Your first review' });
  });

  it('keeps API calls off the pages for users', async () => {
    const forUsers = (await listHelp()).filter(({ group }) => ['Start', 'Using'].includes(group));
    const call = /\/api\/v\d|`(GET|POST|PUT|PATCH|DELETE) /;
    expect(forUsers.filter(({ page }) => call.test(read(`${page}.md`)))).toEqual([]);
  });

  it('sends the app the pictures of a page', async () => {
    const [{ name, url }] = (await loadHelp('first-review')).pictures;
    const sent = Buffer.from(await (await fetch(url)).arrayBuffer());
    expect(sent.equals(readFileSync(`docs/${name}`))).toBe(true);
  });
});
