import { once } from 'node:events';
import { withoutCredentials } from '../../../models/rules/depots.ts';
import { BadRequest } from '../../core/errors.ts';
import type { CopyOptions } from '../depot.ts';
import type { Git } from './git.ts';

/** Where each of Git's steps starts within the whole, and how much of it the step takes. */
const STEPS: Record<string, [start: number, share: number]> = {
  'Compressing objects': [0, 0.1],
  'Receiving objects': [0.1, 0.7],
  'Resolving deltas': [0.8, 0.2],
};

const KEPT_OUTPUT = 4000;

function progressIn(output: string): number | null {
  const [, step = '', percent] = [...output.matchAll(/(\w+ \w+): +(\d+)%/g)].at(-1) ?? [];
  const [start, share] = STEPS[step] ?? [];
  return start === undefined || share === undefined
    ? null
    : start + (share * Number(percent)) / 100;
}

function reasonIn(output: string): string {
  const reason = /^(?:fatal|error): (.*)$/m.exec(output)?.[1] ?? 'Git gave no reason';
  return /could not read (Username|Password)/.test(reason)
    ? 'it asks for a sign-in, so put a user name and token in the URL'
    : reason;
}

export async function cloneBare(
  git: Git,
  source: string,
  folder: string,
  { signal, onProgress }: CopyOptions,
): Promise<void> {
  // --no-local: a depot shares no files with its source, and takes only what the refs lead to.
  const options = ['--bare', '--no-local', '--progress', '--template='];
  const child = git.spawn(['clone', ...options, '--', source, folder], { signal });
  child.stdin.end();
  child.stdout.resume();

  let output = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    output = (output + chunk).slice(-KEPT_OUTPUT);
    const fraction = progressIn(chunk);
    if (fraction !== null) onProgress(fraction);
  });
  const [code] = await once(child, 'close');
  if (code !== 0) {
    throw new BadRequest(withoutCredentials(`Cannot import ${source}: ${reasonIn(output)}`));
  }
  // The address may hold a password.
  await git.inRepository(folder).run(['config', '--remove-section', 'remote.origin']);
}
