import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../testing/scratch.ts';
import { launch, runProgram } from './launch.ts';

const shell = (script, more = {}) => ({
  command: 'sh',
  args: ['-c', script],
  env: { PATH: process.env.PATH },
  ...more,
});

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe('a launched program', () => {
  it('gives its output, its errors and its code', async () => {
    const { output, ...ending } = await runProgram(
      shell('cat; echo 蜂 >&2; exit 3', { input: 'a' }),
    );
    expect([output.toString(), ending]).toEqual(['a', { code: 3, errors: '蜂\n' }]);
  });

  it('passes on more than may run ahead, whole', async () => {
    const inputFile = join(scratchFolder(), 'input');
    const bytes = randomBytes(5_000_000);
    writeFileSync(inputFile, bytes);
    expect((await runProgram(shell('cat', { inputFile }))).output.equals(bytes)).toBe(true);
  });

  it('fails by itself if it cannot start', async () => {
    const missing = runProgram(shell('', { command: 'no-such-program' }));
    await expect(missing).rejects.toMatchObject({ code: 'ENOENT' });
    await expect(runProgram(shell('\0'))).rejects.toThrow('null bytes');
    await expect(runProgram(shell('cat', { inputFile: '/no/such' }))).rejects.toThrow('ENOENT');
  });

  it('is killed when its reader stops, or at a signal', async () => {
    const left = launch(shell('echo $$; exec yes'));
    const first = Number.parseInt((await left.next()).value, 10);
    await left.return();

    const stopping = new AbortController();
    const aborted = launch(shell('echo $$; exec sleep 600'), stopping.signal);
    const second = Number((await aborted.next()).value);
    const waiting = aborted.next();
    stopping.abort();
    await expect(waiting).rejects.toThrow('aborted');
    await expect.poll(() => [first, second].map(isRunning)).toEqual([false, false]);
  });

  it('fails if the launcher dies, and the next one starts anew', async () => {
    await expect(runProgram(shell('kill -9 $PPID'))).rejects.toThrow('it has ended');
    expect((await runProgram(shell('true'))).code).toBe(0);
  });
});
