import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { createRepository, objectFormatOf } from './formats.ts';
import { Git } from './git.ts';
import { snapshot } from './maintenance.ts';

it("makes repositories and their copies in its own formats under Git 3.0's defaults", async () => {
  const defaults = { GIT_DEFAULT_HASH: 'sha256', GIT_DEFAULT_REF_FORMAT: 'reftable' };
  const git = new Git({ PATH: process.env.PATH, ...defaults });
  const [original, copy] = [scratchFolder(), scratchFolder()];
  const repository = await createRepository(git, original);
  const blob = await repository.text(['hash-object', '-w', '--stdin'], { input: 'kept' });
  await repository.run(['update-ref', 'refs/tags/kept', blob]);
  await (await snapshot(git, original))(copy, { moves: [], unsettled: [], defaultBranch: 'main' });

  for (const folder of [original, copy]) {
    expect(await objectFormatOf(git.inRepository(folder))).toBe('sha1');
    expect(existsSync(join(folder, 'reftable'))).toBe(false);
    expect(await git.inRepository(folder).text(['cat-file', 'blob', 'kept'])).toBe('kept');
  }
});
