import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { z } from 'zod';
import type { LargeFile } from '../../../../models/rules/repositories/lfs-pointer.ts';
import { messageOf, Unavailable } from '../../../core/errors.ts';
import { LFS_MEDIA_TYPE } from '../../large-files.ts';
import { type Connection, withoutSignIn } from '../remote.ts';
import { type LfsRequest, send } from './http.ts';

const MAX_REPLY_BYTES = 4 * 1024 * 1024;
const MAX_MESSAGE = 300;
const JSON_HEADERS = { Accept: LFS_MEDIA_TYPE, 'Content-Type': LFS_MEDIA_TYPE };

export const Action = z.object({
  href: z.url({ protocol: /^https?$/ }),
  header: z.record(z.string(), z.string()).nullish(),
});
export type Action = z.infer<typeof Action>;

export type Operation = 'download' | 'upload';

const Offer = z.object({
  oid: z.string(),
  actions: z
    .object({ download: Action.nullish(), upload: Action.nullish(), verify: Action.nullish() })
    .nullish(),
  error: z.object({ code: z.number(), message: z.string() }).nullish(),
});
export type Offer = z.infer<typeof Offer>;

const BatchReply = z.object({ objects: z.array(Offer) });
const Failure = z.object({ message: z.string() });

/** Undefined for anything but JSON of a sensible size. */
async function readJson(reply: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of reply as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) return undefined;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

function postOf({ href, header }: Action, value: object): LfsRequest {
  const bytes = Buffer.from(JSON.stringify(value));
  const body = { size: bytes.length, open: (): Readable => Readable.from([bytes]) };
  return { method: 'POST', url: new URL(href), headers: { ...JSON_HEADERS, ...header }, body };
}

class BadStatus extends Error {
  readonly status: number;

  constructor(status: number, said: string | undefined) {
    super(`it answered with status ${status}${said ? ` (${said})` : ''}`);
    this.status = status;
  }
}

/** Speaks the batch API and the basic transfer to an upstream, as git-lfs would. */
export class LfsClient {
  readonly #connection: Connection;
  readonly #allowed: readonly string[];
  readonly #endpoint: Action;

  /** `endpoint` is needed only where the LFS server is not at the upstream's own address. */
  constructor(connection: Connection, allowed: readonly string[], endpoint?: Action) {
    const repository = connection.remote.url.replace(/(\.git)?\/*$/, '.git');
    this.#endpoint = endpoint ?? { href: `${repository}/info/lfs` };
    this.#connection = connection;
    this.#allowed = allowed;
  }

  /** Null if the upstream does not serve Git LFS. */
  async batch(operation: Operation, objects: LargeFile[]): Promise<Offer[] | null> {
    const href = `${this.#endpoint.href.replace(/\/+$/, '')}/objects/batch`;
    try {
      const reply = await this.#send(
        postOf({ ...this.#endpoint, href }, { operation, transfers: ['basic'], objects }),
      );
      const parsed = BatchReply.safeParse(await readJson(reply));
      if (!parsed.success) throw new Error('its answer was not that of a Git LFS server');
      return parsed.data.objects;
    } catch (error) {
      if (error instanceof BadStatus && [404, 501].includes(error.status)) return null;
      throw error;
    }
  }

  download({ href, header }: Action): Promise<IncomingMessage> {
    const url = new URL(href);
    const isEndpoint = url.origin === new URL(this.#endpoint.href).origin;
    const headers = header ?? (isEndpoint ? this.#endpoint.header : null);
    return this.#send({ method: 'GET', url, headers: { ...headers } });
  }

  async upload({ href, header }: Action, body: LfsRequest['body']): Promise<void> {
    const isTyped = Object.keys(header ?? {}).some((name) => /^content-type$/i.test(name));
    const headers = { ...(!isTyped && { 'Content-Type': 'application/octet-stream' }), ...header };
    await readJson(await this.#send({ method: 'PUT', url: new URL(href), headers, body }));
  }

  async verify(action: Action, file: LargeFile): Promise<void> {
    await readJson(await this.#send(postOf(action, file)));
  }

  /** Names the upstream, but none of the addresses that it gave, which may hold secrets. */
  failure(doing: 'get large files from' | 'send large files to', error: unknown): Unavailable {
    const { remote } = this.#connection;
    const reason = withoutSignIn(remote, messageOf(error)).slice(0, MAX_MESSAGE).replace(/\.$/, '');
    return new Unavailable(`Waggle cannot ${doing} ${remote.url}: ${reason}.`);
  }

  async #send(request: LfsRequest): Promise<IncomingMessage> {
    const reply = await send(this.#connection, this.#allowed, request);
    const status = reply.statusCode ?? 0;
    if (status < 300) return reply;
    throw new BadStatus(status, Failure.safeParse(await readJson(reply)).data?.message);
  }
}
