import { fileURLToPath } from 'node:url';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import { freePort, startProgram, untilAnswering } from '../../harness/processes.ts';

/** Starts a baseline in a process of its own, and gives its address. */
export async function startRelay(
  lifetime: Lifetime,
  name: 'comment-relay' | 'view-relay' | 'yjs-relay',
): Promise<string> {
  const port = await freePort();
  const program = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  startProgram(lifetime, [process.execPath, ...process.execArgv, program, String(port)]);
  const url = `http://127.0.0.1:${port}`;
  await untilAnswering(url);
  return url;
}
