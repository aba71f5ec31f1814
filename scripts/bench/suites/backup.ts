import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND } from '../../harness/waggle.ts';
import type { Figure } from '../figures.ts';
import { onStage } from '../stalls/stage.ts';

const DEPOTS = 200;

export function suite(runs: number): AsyncIterable<Figure> {
  return onStage({ runs, base: { 'a.txt': 'a\n' } }, async function* play({ waggle, measure }) {
    const { admin, data } = waggle;
    for (let index = 0; index < DEPOTS; index += 1) {
      await admin.call('POST', 'depots', { name: `empty${index}` });
    }
    yield* measure('200 depots are backed up', async (count) => {
      const file = join(data, `backup${count}.tar.gz`);
      await promisify(execFile)(process.execPath, [COMMAND, 'backup', file, '--data', data]);
    });
  });
}
