import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Lifetime } from '../../server/core/lifetime.ts';

export async function scratchFolder(lifetime: Lifetime): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'waggle-run-'));
  lifetime.onEnd(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs until the lifetime ends. Only its errors are shown. */
export function startProgram(
  lifetime: Lifetime,
  [program, ...args]: [string, ...string[]],
  options: SpawnOptions = {},
): ChildProcess {
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'], ...options });
  const closed = once(child, 'close');
  lifetime.onEnd(() => {
    child.kill();
    return closed;
  });
  return child;
}

export async function until(
  what: string,
  isSo: () => Promise<boolean>,
  limitMs = 120_000,
): Promise<void> {
  const deadline = Date.now() + limitMs;
  while (!(await isSo())) {
    if (Date.now() > deadline) throw new Error(`Waited in vain until ${what}.`);
    await sleep(25);
  }
}

export function untilAnswering(url: string): Promise<void> {
  return until(`${url} answers`, async () => (await fetch(url).catch(() => null))?.ok === true);
}

/** Resident memory in MB, now (`VmRSS`) or at its peak (`VmHWM`). Linux only. */
export async function memoryOf(
  { pid }: ChildProcess,
  measure: 'VmRSS' | 'VmHWM' = 'VmRSS',
): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${measure}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;
}
