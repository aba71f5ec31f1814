import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Logger } from 'pino';
import { describeLimit } from '../../../core/parse.ts';
import type { Push, PushResult, Transport, WireExchange } from '../../depot.ts';
import type { Git } from '../git.ts';
import { hidingReviews, listsReviews } from './hidden-reviews.ts';
import { packet, section } from './pkt-line.ts';
import { answerHook } from './proc-receive.ts';

/** Starts a packet that the client prints. */
const MESSAGE_BAND = '\u0002';

export interface TransportOptions {
  log: Logger;
  maxPushBytes: number;
}

/** Git enforces the limit but does not name it. It prints nothing while it reads, so this can. */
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

  advertise(purpose: 'fetch' | 'push', exchange: WireExchange): Promise<void> {
    const service = purpose === 'fetch' ? 'upload-pack' : 'receive-pack';
    const speaksVersion2 = purpose === 'fetch' && exchange.protocol.includes('version=2');
    if (!speaksVersion2) exchange.output.write(section(packet(`# service=git-${service}\n`)));
    return this.#list([service, '--advertise-refs'], exchange);
  }

  async serveFetch(exchange: WireExchange, onReviewsAsked: () => void): Promise<void> {
    if (exchange.hiddenReviews.length > 0 && (await listsReviews(exchange.input))) onReviewsAsked();
    await this.#list(['upload-pack'], exchange);
  }

  #list(command: string[], exchange: WireExchange): Promise<void> {
    return hidingReviews(exchange.hiddenReviews, (env) =>
      this.#relay(this.#start(command, exchange, { env }), exchange),
    );
  }

  async receivePush(
    exchange: WireExchange,
    decide: (push: Push) => Promise<PushResult>,
  ): Promise<void> {
    const child = this.#start(['receive-pack'], exchange, { extraPipes: 2 });
    nameLimitWhenPassed(exchange, this.#options.maxPushBytes);
    const pipes = child.stdio.slice(3) as [Duplex, Duplex];
    // The pusher may hang up at any point, and then there is nobody to tell.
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
    // Past the size limit Git stops reading, and the client listens only once it has sent all.
    child.stdin.on('close', () => input.resume());

    const [errors] = await Promise.all([
      text(child.stderr),
      once(child, 'exit'),
      pipeline(child.stdout, output).catch(() => child.stdin.destroy()),
    ]);
    if (errors) this.#options.log.info({ errors }, 'A Git request failed');
  }
}
