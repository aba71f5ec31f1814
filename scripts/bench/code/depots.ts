import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { DepotView } from '../../../models/contracts/repositories/depots.ts';
import { until } from '../../harness/processes.ts';
import type { Account } from '../../harness/waggle.ts';

export const LIMIT_MS = 10 * 60_000;

export async function outputOf(command: string, args: string[], cwd: string): Promise<string> {
  return (await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 28 })).stdout;
}

export async function importDepot(admin: Account, name: string, source: string): Promise<void> {
  async function isReady(): Promise<boolean> {
    const { depots } = await admin.call<{ depots: [DepotView] }>('GET', `depots/${name}`);
    if (depots[0].error) throw new Error(depots[0].error);
    return depots[0].status === 'ready';
  }
  await admin.call('POST', 'depots', { name, source });
  await until('the import is done', isReady, LIMIT_MS);
}
