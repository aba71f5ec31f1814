import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { HelpEntry, HelpPage } from '../../../../models/contracts/admin/info.ts';
import { NotFound } from '../../../core/errors.ts';
import { packageRoot } from '../../../core/package.ts';

const FOLDER = join(packageRoot, 'docs');

async function pageNames(): Promise<string[]> {
  const files = await readdir(FOLDER);
  return files.filter((file) => file.endsWith('.md')).map((file) => basename(file, '.md'));
}

function readPage(page: string): Promise<string> {
  return readFile(join(FOLDER, `${page}.md`), 'utf8');
}

function titleOf(page: string, text: string): string {
  return /^# (.+)/.exec(text)?.[1] ?? page;
}

/** The README's "Manual" section is the one table of contents: a heading for each group. */
async function readContents(): Promise<Omit<HelpEntry, 'title'>[]> {
  const readme = await readFile(join(packageRoot, 'README.md'), 'utf8');
  const manual = readme.split(/^## /m).find((section) => section.startsWith('Manual')) ?? '';
  const [, ...sections] = manual.split(/^### /m);
  return sections.flatMap((section) => {
    const [group = ''] = section.split(/\r?\n/, 1);
    const pages = section.match(/(?<=\(docs\/)[\w-]+(?=\.md\))/g) ?? [];
    return pages.map((page) => ({ page, group }));
  });
}

async function picturesIn(text: string): Promise<HelpPage['pictures']> {
  const names = text.match(/(?<=\]\()[\w-]+\.png(?=\))/g) ?? [];
  return Promise.all(
    names.map(async (name) => ({
      name,
      url: `data:image/png;base64,${await readFile(join(FOLDER, name), 'base64')}`,
    })),
  );
}

export async function listHelp(): Promise<HelpEntry[]> {
  const contents = await readContents();
  return Promise.all(
    contents.map(async ({ page, group }) => ({
      page,
      group,
      title: titleOf(page, await readPage(page)),
    })),
  );
}

export async function loadHelp(page: string): Promise<HelpPage> {
  if (!(await pageNames()).includes(page)) throw new NotFound('There is no such help page.');
  const text = await readPage(page);
  return { page, title: titleOf(page, text), text, pictures: await picturesIn(text) };
}
