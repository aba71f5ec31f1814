import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { HelpPage } from '../../../../models/contracts/admin/info.ts';
import { NotFound } from '../../../core/errors.ts';
import { packageRoot } from '../../../core/package.ts';

const FOLDER = join(packageRoot, 'docs');

async function pageNames(): Promise<string[]> {
  const files = await readdir(FOLDER);
  return files.filter((file) => file.endsWith('.md')).map((file) => basename(file, '.md'));
}

async function read(page: string): Promise<HelpPage> {
  const text = await readFile(join(FOLDER, `${page}.md`), 'utf8');
  return { page, title: /^# (.+)/.exec(text)?.[1] ?? page, text };
}

export async function listHelp(): Promise<Omit<HelpPage, 'text'>[]> {
  const pages = await Promise.all((await pageNames()).map(read));
  return pages
    .map(({ page, title }) => ({ page, title }))
    .sort((one, other) => one.title.localeCompare(other.title, 'en'));
}

export async function loadHelp(page: string): Promise<HelpPage> {
  if (!(await pageNames()).includes(page)) throw new NotFound('There is no such help page.');
  return read(page);
}
