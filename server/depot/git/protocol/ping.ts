import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createRepository } from '../formats.ts';
import type { Git } from '../git.ts';
import { packet, section } from './pkt-line.ts';
import { GitTransport, type TransportOptions } from './transport.ts';

/** A deletion, since that is a push that needs no pack. */
const PUSH = section(
  packet(`${'1'.repeat(40)} ${'0'.repeat(40)} refs/heads/ping\0 report-status side-band-64k`),
);

/** Pushes to an empty repository as a client would, and throws unless the server's answer returns. */
export async function pingHook(git: Git, folder: string, options: TransportOptions): Promise<void> {
  const repository = await mkdtemp(join(folder, 'ping-'));
  try {
    await createRepository(git, repository);
    const answer = randomUUID();
    const output = new PassThrough();
    const exchange = { input: Readable.from([PUSH]), output, guard: null, protocol: '' };
    const [report] = await Promise.all([
      text(output),
      new GitTransport(git, repository, options).receivePush(exchange, {
        screen: () => Promise.resolve(null),
        checkRoom: () => Promise.resolve(),
        metered: (pack) => pack,
        decide: () => Promise.resolve({ verdicts: [{ refusal: answer }], messages: [] }),
      }),
    ]);
    if (!report.includes(answer)) throw new Error(`Git said: ${report.replace(/\p{Cc}+/gu, ' ')}`);
  } finally {
    await rm(repository, { recursive: true, force: true });
  }
}
