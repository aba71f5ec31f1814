import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { AuthContext, Connection, ServerChannel, ServerConfig, Session } from 'ssh2';
import { publicUrl } from '../../../core/address.ts';
import type { App } from '../../../core/context.ts';
import { messageOf, Unavailable } from '../../../core/errors.ts';
import type { Lifetime } from '../../../core/lifetime.ts';
import { asRefusal } from '../../../http/failures.ts';
import { IDLE_MS } from '../../../http/turns.ts';
import type { WriteLimit } from '../../../http/write-limit.ts';
import { findKey, fingerprintOf, HOST_KEY, parseKey, serverKey } from '../../people/index.ts';
import { answerCommand, type SshRequest } from './commands.ts';

/** An agent offers each key that it has. */
const MAX_OFFERS = 30;
const SIGN_IN_MS = 30_000;

/** The library's defaults include SHA-1, and exchanges that block the process for long. */
const ALGORITHMS = {
  kex: { remove: /^diffie-hellman/ },
  hmac: { remove: /sha1/ },
} as unknown as ServerConfig['algorithms'];

type Client = Pick<SshRequest, 'app' | 'limitWrites' | 'fingerprint'> & { gone: AbortSignal };

/** The key's fingerprint, if it may sign in. An offer without a signature only asks that. */
async function checkOffer(app: App, offer: AuthContext): Promise<string | null> {
  if (offer.method !== 'publickey') return null;
  const { key, blob, signature, hashAlgo } = offer;
  const known = await findKey(app, fingerprintOf(key.data));
  const parsed = known && (await parseKey(known.key));
  const usesSha1 = parsed?.type === 'ssh-rsa' && hashAlgo === undefined;
  if (!known || !parsed || usesSha1) return null;
  const isProved = !signature || (blob && parsed.verify(blob, signature, hashAlgo) === true);
  return isProved ? known.fingerprint : null;
}

async function serveChannel(
  { gone, ...client }: Client,
  channel: ServerChannel,
  { command, protocol }: { command: string | null; protocol: string },
): Promise<void> {
  // The library's streams neither fail nor close when the client goes, so these stand between.
  const [input, output] = [channel.pipe(new PassThrough()), new PassThrough()];
  output.pipe(channel, { end: false });
  const closing = new AbortController();
  const hangUp = AbortSignal.any([gone, closing.signal]);
  channel.on('close', () => closing.abort()).on('error', () => closing.abort());
  hangUp.addEventListener('abort', () => {
    input.end();
    output.destroy();
  });

  let code = 0;
  try {
    await answerCommand({ ...client, protocol, input, output, hangUp }, command);
  } catch (error) {
    if (hangUp.aborted) return;
    channel.stderr.write(`Waggle: ${asRefusal(error, client.app.log).message}\n`);
    code = 1;
  }
  input.resume();
  await finished(output.end()).catch(() => undefined);
  channel.exit(code);
  channel.end();
}

function serveSession(client: Client, session: Session): void {
  let protocol = '';
  session
    .on('env', (accept, _reject, { key, val }) => {
      if (key === 'GIT_PROTOCOL' && /^[\w=:.-]{1,100}$/.test(val)) protocol = val;
      accept?.();
    })
    .on(
      'exec',
      (accept, _reject, { command }) => void serveChannel(client, accept(), { command, protocol }),
    )
    .on('shell', (accept) => void serveChannel(client, accept(), { command: null, protocol }));
}

/** Whatever has no handler here, such as forwarding or SFTP, is refused by the library. */
function serveConnection(app: App, limitWrites: WriteLimit, connection: Connection): void {
  const leaving = new AbortController();
  const deadline = setTimeout(() => connection.end(), SIGN_IN_MS).unref();
  let offers = 0;

  async function judge(offer: AuthContext): Promise<void> {
    if (++offers > MAX_OFFERS) return void connection.end();
    const fingerprint = await checkOffer(app, offer).catch(() => null);
    if (!fingerprint) return offer.reject(['publickey']);
    if (offer.method === 'publickey' && offer.signature) {
      clearTimeout(deadline);
      const client = { app, limitWrites, fingerprint, gone: leaving.signal };
      connection.on('session', (accept) => serveSession(client, accept()));
    }
    offer.accept();
  }

  const note = (error: unknown): void => app.log.info({ err: error }, 'An SSH connection failed');
  connection
    .on('authentication', (offer) => void judge(offer).catch(note))
    .on('error', note)
    .on('close', () => {
      clearTimeout(deadline);
      leaving.abort();
    });
}

/** Serves Git over SSH, if a port is set for it. */
export async function serveSsh(
  app: App,
  limitWrites: WriteLimit,
  lifetime: Lifetime,
): Promise<void> {
  const { host, ssh } = app.settings;
  if (ssh.port === undefined) return;
  const { Server } = (await import('ssh2')).default;
  const hostKeys = [(await serverKey(app, HOST_KEY)).secret];
  const server = new Server({ hostKeys, algorithms: ALGORITHMS, ident: 'Waggle' }, (connection) =>
    serveConnection(app, limitWrites, connection),
  );

  const sockets = new Set<Socket>();
  const listener = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    server.injectSocket(socket.setTimeout(IDLE_MS, () => socket.destroy()));
  });
  await once(listener.listen(ssh.port, host), 'listening').catch((error: unknown) => {
    throw new Unavailable(
      `Waggle cannot serve SSH on port ${ssh.port} (WAGGLE_SSH_PORT): ${messageOf(error)}.`,
    );
  });
  lifetime.onEnd(() => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = listener.address() as AddressInfo;
  app.sshAddress = ssh.url ?? `ssh://git@${new URL(publicUrl(app.settings)).hostname}:${port}`;
}
