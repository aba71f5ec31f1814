// Over SSH one connection carries a whole fetch or push. It is cut into the requests that HTTP would
// make, so that both pass the same guards.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { PassThrough, Readable, type Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { PushJudge, Transport, WireExchange, WireSession } from '../../depot.ts';
import { ByteReader } from '../byte-reader.ts';
import { formatOfId } from '../formats.ts';
import { guardFetch } from './guard-fetch.ts';
import { guardListing } from './guard-listing.ts';
import { joinPackets, lineOf, packet, readPackets, splitPackets } from './pkt-line.ts';
import { readPreamble } from './preamble.ts';
import { bodyOf, MAX_BUFFERED } from './request-body.ts';

export function isVersion2(protocol: string): boolean {
  return protocol.split(':').includes('version=2');
}

async function passOn(source: Readable, output: Writable): Promise<void> {
  await pipeline(source, output, { end: false }).catch(() => source.destroy());
}

/** Makes one request, and passes its answer on. */
async function ask(
  { output, protocol, guardNow }: WireSession,
  request: Iterable<Buffer> | AsyncIterable<Buffer>,
  serve: (exchange: WireExchange) => Promise<void>,
): Promise<void> {
  const guard = await guardNow();
  const answer = new PassThrough();
  const input = Readable.from(request, { objectMode: false });
  await Promise.all([serve({ input, output: answer, guard, protocol }), passOn(answer, output)]);
}

async function advertise(
  transport: Transport,
  purpose: 'fetch' | 'push',
  session: WireSession,
): Promise<void> {
  const captured = new PassThrough();
  const [answer] = await Promise.all([
    buffer(captured),
    ask({ ...session, output: captured }, [], (exchange) =>
      transport.advertise(purpose, exchange),
    ).then(() => captured.end()),
  ]);
  const packets = splitPackets(answer) ?? [];
  // Only HTTP starts with the service's name and a flush.
  const isTitled = lineOf(packets[0] ?? 0).startsWith('# service=');
  session.output.write(joinPackets(packets.slice(isTitled ? 2 : 0)));
}

/** In protocol 2, each request stands by itself. */
export async function serveRequests(transport: Transport, session: WireSession): Promise<void> {
  await advertise(transport, 'fetch', session);
  const reader = new ByteReader(bodyOf(session.input));
  for (;;) {
    const request = await readPackets(reader, MAX_BUFFERED);
    // A flush by itself says goodbye.
    if (!request || request.length === 1) return;
    await ask(session, [joinPackets(request)], (exchange) => transport.serveFetch(exchange));
  }
}

async function guardEachRound(session: WireSession, git: Writable): Promise<void> {
  const reader = new ByteReader(bodyOf(session.input));
  for (;;) {
    const round = await readPackets(reader, MAX_BUFFERED, 'done');
    if (!round) return;
    const guard = await session.guardNow();
    const guarded = guard ? await guardFetch(round, guard) : round;
    if ('error' in guarded) {
      session.output.write(packet(`ERR ${guarded.error}`));
      return;
    }
    git.write(joinPackets(guarded));
  }
}

/** In protocol 0, one Git process remembers the earlier rounds. */
export async function serveDialogue(
  git: ChildProcessWithoutNullStreams,
  session: WireSession,
): Promise<void> {
  const ended = once(git, 'close');
  git.stderr.resume();
  try {
    const answers = new ByteReader(git.stdout);
    const listing = joinPackets((await readPackets(answers)) ?? []);
    const guard = await session.guardNow();
    session.output.write(guard ? await guardListing(listing, guard) : listing);

    const answered = passOn(Readable.from(answers.remainder()), session.output);
    const asked = guardEachRound(session, git.stdin).finally(() => git.stdin.end());
    // A client may wait for the end of the answer before it hangs up.
    await Promise.race([answered, asked.then(() => answered)]);
  } finally {
    git.kill();
    git.stdout.destroy();
    await ended;
  }
}

/** Not every client hangs up after its pack. A pack ends with the checksum of all before that. */
async function* untilEndOfPack(chunks: AsyncIterable<Buffer>, tip: string): AsyncGenerator<Buffer> {
  const hash = createHash(formatOfId(tip));
  let tail: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    yield chunk;
    const pending = Buffer.concat([tail, chunk]);
    const start = Math.max(0, pending.length - tip.length / 2);
    hash.update(pending.subarray(0, start));
    tail = pending.subarray(start);
    if (hash.copy().digest().equals(tail)) return;
  }
}

export async function servePush(
  transport: Transport,
  session: WireSession,
  judge: PushJudge,
): Promise<void> {
  await advertise(transport, 'push', session);
  const reader = new ByteReader(bodyOf(session.input));
  const { bytes, updates, tips } = await readPreamble(reader);
  if (updates.length === 0) return;

  async function* request(): AsyncGenerator<Buffer> {
    yield bytes;
    if (tips[0]) yield* untilEndOfPack(reader.remainder(), tips[0]);
  }
  await ask(session, request(), (exchange) => transport.receivePush(exchange, judge));
}
