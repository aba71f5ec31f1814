import { once } from 'node:events';
import { type Remote, withoutCredentials } from '../../../../models/rules/repositories/depots.ts';
import { BadRequest } from '../../../core/errors.ts';
import type { CopyOptions } from '../../depot.ts';
import { refFormatOptions } from '../formats.ts';
import type { Git } from '../git.ts';
import { reasonIn, signInEnvironment, withoutSignIn } from '../remote.ts';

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

export async function cloneBare(
  git: Git,
  source: Remote,
  folder: string,
  { signal, onProgress }: CopyOptions,
): Promise<void> {
  // --no-local: a depot shares no files with its source, and takes only what the refs lead to.
  // Its object format is the source's.
  const options = [
    '--bare',
    '--no-local',
    '--progress',
    '--template=',
    ...(await refFormatOptions(git)),
  ];
  const env = signInEnvironment(source);
  const child = git.spawn(['clone', ...options, '--', source.url, folder], { signal, env });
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
    const reason = withoutSignIn(source, reasonIn(output));
    throw new BadRequest(withoutCredentials(`Cannot import ${source.url}: ${reason}.`));
  }
  // The clone forgets its source. A mirror's upstream is stored in the database instead.
  await git.inRepository(folder).run(['config', '--remove-section', 'remote.origin']);
}
