import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { PROC_RECEIVE_HOOK } from './proc-receive.ts';

it('the hook relays each piece as it comes, without cat', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'cat'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}` };
  const hook = spawn('/bin/sh', ['-c', PROC_RECEIVE_HOOK], { env, stdio: Array(5).fill('pipe') });
  const [fromGit, toGit, toPusher, channel, terminal] = hook.stdio;
  onTestFinished(() => {
    for (const pipe of hook.stdio) pipe.destroy();
  });

  for (const [from, to] of [
    [fromGit, channel],
    [channel, toGit],
    [terminal, toPusher],
  ]) {
    for (const piece of ['one\0', 'two']) {
      from.write(piece);
      expect(String(await once(to, 'data'))).toBe(piece);
    }
  }
});
