import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { type Duplex, PassThrough, Readable, type Writable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { finished, pipeline } from 'node:stream/promises';
import type { Logger } from 'pino';
import { OutOfRoom } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import type {
  Push,
  PushJudge,
  PushResult,
  Transport,
  WireExchange,
  WireSession,
} from '../../depot.ts';
import { ByteReader } from '../byte-reader.ts';
import type { Git } from '../git.ts';
import { keepsEveryTip, whileLogged } from '../leftovers/push-log.ts';
import { guardFetch, readRequest } from './guard-fetch.ts';
import { guardListing, isListing, mayListReviews } from './guard-listing.ts';
import { guardPush } from './guard-push.ts';
import { joinPackets, lineOf, packet, section } from './pkt-line.ts';
import { type Preamble, readPreamble, refusalOf } from './preamble.ts';
import { answerHook } from './proc-receive.ts';
import { bodyOf } from './request-body.ts';
import { isVersion2, serveDialogue, servePush, serveRequests } from './sessions.ts';

/** Starts a packet that the client prints. */
const MESSAGE_BAND = '\u0002';

/**
 * Hides reviews where a listing should have none anyway: past 65,535 prefixes, Git lists every ref.
 */
const WITHOUT_REVIEWS = {
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: 'uploadpack.hideRefs',
  GIT_CONFIG_VALUE_0: 'refs/reviews',
};

/** Protocol 0 rereads every ref for each request. An empty namespace spares it that work. */
const WITHOUT_REFS = { GIT_NAMESPACE: 'none' };

function refsNeededBy(request: readonly string[]): Record<string, string> {
  if (isListing(request)) return WITHOUT_REVIEWS;
  // Deepening starts from the shallow commits that a ref leads to.
  return request.some((line) => line.startsWith('shallow ')) ? {} : WITHOUT_REFS;
}

export interface TransportOptions {
  log: Logger;
  maxPushBytes: number;
}

/** Git enforces the size limit without naming it. It prints nothing while it reads, so this can. */
function nameLimitWhenPassed({ input, output }: WireExchange, limit: number): void {
  let received = 0;
  input.on('data', function count(chunk: Buffer): void {
    received += chunk.length;
    if (received <= limit) return;
    input.off('data', count);
    output.write(packet(`${MESSAGE_BAND}The limit for one push is ${describeLimit(limit)}.\n`));
  });
}

/** Git sees only that the pack ends early. */
function nameFullDisk({ input, output }: WireExchange): void {
  input.on('error', (error) => {
    if (error instanceof OutOfRoom) output.write(packet(`${MESSAGE_BAND}${error.message}\n`));
  });
}

/**
 * Takes Git's reply even after the pusher has hung up. Writing to a closed pipe would kill Git
 * before it has removed its quarantine.
 */
function outlasting(output: Writable): Writable {
  const reply = new PassThrough();
  reply.pipe(output);
  finished(output).catch(() => reply.unpipe().resume());
  return reply;
}

/** Git's smart protocol. */
export class GitTransport implements Transport {
  readonly #git: Git;
  readonly #repository: string;
  readonly #options: TransportOptions;

  constructor(git: Git, repository: string, options: TransportOptions) {
    this.#git = git;
    this.#repository = repository;
    this.#options = options;
  }

  async advertise(purpose: 'fetch' | 'push', exchange: WireExchange): Promise<void> {
    const { guard, output, protocol } = exchange;
    const service = purpose === 'fetch' ? 'upload-pack' : 'receive-pack';
    const command = [service, '--advertise-refs'];
    // Protocol 2 starts with its capabilities alone, and lists refs on request.
    if (purpose === 'fetch' && isVersion2(protocol)) {
      return this.#run(command, exchange);
    }
    const title = section(packet(`# service=git-${service}\n`));
    if (guard) {
      const listing = await guardListing(await this.#capture(command, exchange), guard);
      output.end(Buffer.concat([title, listing]));
      return;
    }
    output.write(title);
    await this.#run(command, exchange);
  }

  async serveFetch(exchange: WireExchange): Promise<void> {
    const { guard, output } = exchange;
    if (!guard) return this.#run(['upload-pack'], exchange);
    const request = await guardFetch(await readRequest(exchange.input), guard);
    if ('error' in request) {
      output.end(packet(`ERR ${request.error}`));
      return;
    }
    const guarded = { ...exchange, input: Readable.from([joinPackets(request)]) };
    const lines = request.map(lineOf);
    if (mayListReviews(lines)) {
      output.end(await guardListing(await this.#capture(['upload-pack'], guarded), guard, lines));
    } else {
      await this.#run(['upload-pack'], guarded, refsNeededBy(lines));
    }
  }

  fetchSession(session: WireSession): Promise<void> {
    if (isVersion2(session.protocol)) return serveRequests(this, session);
    return serveDialogue(this.#git.spawn(['upload-pack', this.#repository]), session);
  }

  pushSession(session: WireSession, judge: PushJudge): Promise<void> {
    return servePush(this, session, judge);
  }

  #run(command: string[], exchange: WireExchange, env: Record<string, string> = {}): Promise<void> {
    return this.#relay(this.#start(command, exchange, { env }), exchange);
  }

  async #capture(command: string[], exchange: WireExchange): Promise<Buffer> {
    const output = new PassThrough();
    const [answer] = await Promise.all([
      buffer(output),
      this.#run(command, { ...exchange, output }),
    ]);
    return answer;
  }

  async receivePush(exchange: WireExchange, judge: PushJudge): Promise<void> {
    const reader = new ByteReader(bodyOf(exchange.input));
    const preamble = await readPreamble(reader);
    const { tips } = preamble;
    const pack = judge.metered(reader.remainder());
    let refusal: string | readonly string[] | null =
      tips.length > 0 ? await judge.screen(preamble) : null;
    // The client reads no reply before it has sent everything.
    if (refusal) for await (const _chunk of reader.remainder());
    else {
      refusal = await whileLogged(this.#repository, tips, (onKept) => {
        async function decide(push: Push): Promise<PushResult> {
          const result = await judge.decide(push);
          if (keepsEveryTip(push, result)) onKept();
          return result;
        }
        return this.#admit(exchange, preamble, pack, { ...judge, decide });
      });
    }
    if (refusal) exchange.output.end(refusalOf(preamble, refusal));
  }

  /** Gives a push to Git, or returns why the guard refuses it. */
  async #admit(
    exchange: WireExchange,
    preamble: Preamble,
    pack: AsyncIterable<Buffer>,
    { decide, checkRoom }: PushJudge,
  ): Promise<string | null> {
    const receive = (rest: AsyncIterable<Buffer>): Promise<void> => {
      async function* whole(): AsyncGenerator<Buffer> {
        yield preamble.bytes;
        yield* rest;
      }
      const input = Readable.from(whole(), { objectMode: false });
      return this.#receive({ ...exchange, input, output: outlasting(exchange.output) }, decide);
    };
    const { guard } = exchange;
    if (!guard) return receive(pack).then(() => null);
    const { maxPushBytes: maxBytes } = this.#options;
    const push = { git: this.#git, repository: this.#repository, guard, maxBytes, checkRoom };
    return guardPush(push, preamble, pack, receive).catch((error: unknown) => {
      if (error instanceof OutOfRoom) return error.message;
      throw error;
    });
  }

  async #receive(exchange: WireExchange, decide: PushJudge['decide']): Promise<void> {
    const child = this.#start(['receive-pack'], exchange, { extraPipes: 2 });
    nameLimitWhenPassed(exchange, this.#options.maxPushBytes);
    nameFullDisk(exchange);
    const pipes = child.stdio.slice(3) as [Duplex, Duplex];
    // Pipe errors are ignored: the pusher may hang up at any point.
    for (const pipe of pipes) pipe.on('error', () => undefined);

    const answered = answerHook(...pipes, decide).finally(() => {
      for (const pipe of pipes) pipe.end();
    });
    await Promise.all([answered, this.#relay(child, exchange)]);
    for (const pipe of pipes) pipe.destroy();
  }

  #start(
    command: string[],
    { protocol }: WireExchange,
    { env = {}, extraPipes = 0 }: { env?: Record<string, string>; extraPipes?: number },
  ): ChildProcessWithoutNullStreams {
    const args = [...command, '--stateless-rpc', this.#repository];
    return this.#git.spawn(args, { env: { ...env, GIT_PROTOCOL: protocol }, extraPipes });
  }

  /** Git reports failures to its client in the output itself, so they are only logged here. */
  async #relay(
    child: ChildProcessWithoutNullStreams,
    { input, output }: WireExchange,
  ): Promise<void> {
    input.pipe(child.stdin);
    input.on('error', () => child.stdin.destroy());
    // Past the size limit Git stops reading. The rest is drained, so that the client reads the
    // reply.
    child.stdin.on('close', () => input.resume());

    const [errors] = await Promise.all([
      text(child.stderr),
      once(child, 'exit'),
      pipeline(child.stdout, output).catch(() => child.stdin.destroy()),
    ]);
    if (errors) this.#options.log.info({ errors }, 'A Git request failed');
  }
}
