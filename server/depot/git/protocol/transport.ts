import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { type Duplex, PassThrough, Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Logger } from 'pino';
import { describeLimit } from '../../../core/parse.ts';
import type { Push, PushResult, Transport, WireExchange } from '../../depot.ts';
import type { Git } from '../git.ts';
import { guardFetch, readRequest } from './guard-fetch.ts';
import { guardListing, isListing, mayListReviews } from './guard-listing.ts';
import { guardPush } from './guard-push.ts';
import { joinPackets, lineOf, packet, section } from './pkt-line.ts';
import { answerHook } from './proc-receive.ts';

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

/** Git's smart protocol, one stateless request at a time. */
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
    if (purpose === 'fetch' && protocol.split(':').includes('version=2')) {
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

  async receivePush(
    exchange: WireExchange,
    decide: (push: Push) => Promise<PushResult>,
  ): Promise<void> {
    const { guard, output } = exchange;
    if (!guard) return this.#receive(exchange, decide);
    const { maxPushBytes: maxBytes } = this.#options;
    const push = { git: this.#git, repository: this.#repository, guard, maxBytes };
    const refusal = await guardPush(push, exchange.input, (input) =>
      this.#receive({ ...exchange, input }, decide),
    );
    if (refusal) output.end(refusal);
  }

  async #receive(
    exchange: WireExchange,
    decide: (push: Push) => Promise<PushResult>,
  ): Promise<void> {
    const child = this.#start(['receive-pack'], exchange, { extraPipes: 2 });
    nameLimitWhenPassed(exchange, this.#options.maxPushBytes);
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
