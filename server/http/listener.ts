import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { hasCode, messageOf, Unavailable } from '../core/errors.ts';
import type { Settings } from '../core/settings/settings.ts';

const GRACE_MS = 5000;
const IDLE_CHECK_MS = 25;

/** The listen backlog. A busy process accepts slowly, and past Node's 511 connections are reset. */
const WAITING_CONNECTIONS = 4096;

const TIMEOUTS = {
  // A large push can take longer to arrive than Node's default allows a request.
  requestTimeout: 0,
  headersTimeout: 60_000,
  // Longer than clients and proxies keep a connection, so none is closed under a new request.
  keepAliveTimeout: 75_000,
};

export interface Listener {
  server: Server;
  port: number;
  /** Until this is called, every request is told that the server is starting. */
  serve(handler: RequestListener): void;
  /** Rewrites paths before any request or upgrade handler that is registered so far. */
  rewritePaths(rewrite: (path: string) => string): void;
  /** Gives requests in progress a grace period to finish. */
  close(): Promise<void>;
}

function explain(error: unknown, { host, port }: Settings): Unavailable {
  if (hasCode(error, 'EADDRINUSE')) {
    return new Unavailable(
      `Port ${port} is in use: stop what is using it, or choose another with --port or WAGGLE_PORT.`,
    );
  }
  return new Unavailable(`Waggle cannot listen on ${host}, port ${port}: ${messageOf(error)}.`);
}

export async function listen(settings: Settings): Promise<Listener> {
  let handle: RequestListener = (_request, response) => {
    response.writeHead(503, { 'Content-Type': 'text/plain', 'Retry-After': '1', Refresh: '1' });
    response.end('Waggle is starting.\n');
  };
  const server = createServer(TIMEOUTS, (request, response) => handle(request, response));

  // Node itself forgets a connection once it is upgraded to a WebSocket.
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
  });

  server.listen(settings.port, settings.host, WAITING_CONNECTIONS);
  await once(server, 'listening').catch((error: unknown) => {
    throw explain(error, settings);
  });

  function rewritePaths(rewrite: (path: string) => string): void {
    for (const event of ['request', 'upgrade']) {
      server.prependListener(event, (request: IncomingMessage) => {
        request.url = rewrite(request.url ?? '/');
      });
    }
  }

  async function close(): Promise<void> {
    if (!server.listening) return;
    const deadline = Date.now() + GRACE_MS;
    const closer = setInterval(() => {
      server.closeIdleConnections();
      // Browsers open connections in advance, and Node never counts an unused one as idle.
      for (const socket of sockets) {
        if (socket.bytesRead === 0 || Date.now() > deadline) socket.destroy();
      }
    }, IDLE_CHECK_MS);
    await once(server.close(), 'close');
    clearInterval(closer);
  }

  return {
    server,
    port: (server.address() as AddressInfo).port,
    serve(handler: RequestListener): void {
      handle = handler;
    },
    rewritePaths,
    close,
  };
}
