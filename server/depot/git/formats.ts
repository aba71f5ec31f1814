// Git 3.0 changes the formats of a new repository, so none is made with the defaults.
import type { Git } from './git.ts';

export type ObjectFormat = 'sha1' | 'sha256';

/** Earlier versions store refs only as files, and lack the option that chooses a format. */
const REF_FORMATS_SINCE = { major: 2, minor: 45 };

export async function gitVersion(git: Git): Promise<{ major: number; minor: number }> {
  const [major = 0, minor = 0] = (await git.text(['--version'])).match(/\d+/g)?.map(Number) ?? [];
  return { major, minor };
}

export function isBefore(one: typeof REF_FORMATS_SINCE, other: typeof REF_FORMATS_SINCE): boolean {
  return (one.major - other.major || one.minor - other.minor) < 0;
}

/** Backups and crash recovery work on refs as files. */
export async function refFormatOptions(git: Git): Promise<string[]> {
  return isBefore(await gitVersion(git), REF_FORMATS_SINCE) ? [] : ['--ref-format=files'];
}

export function formatOfId(id: string): ObjectFormat {
  return id.length === 64 ? 'sha256' : 'sha1';
}

export async function objectFormatOf(repository: Git): Promise<ObjectFormat> {
  return (await repository.text(['rev-parse', '--show-object-format'])) as ObjectFormat;
}

/** Makes an empty bare repository, and returns the `git` that works in it. */
export async function createRepository(
  git: Git,
  folder: string,
  objectFormat: ObjectFormat = 'sha1',
): Promise<Git> {
  const repository = git.inRepository(folder);
  const formats = [`--object-format=${objectFormat}`, ...(await refFormatOptions(git))];
  const options = ['--bare', '--template=', '--initial-branch=main', ...formats];
  await repository.run(['init', ...options, '--', folder]);
  return repository;
}
