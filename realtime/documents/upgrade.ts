import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import type { RoomRefusal } from '../../models/contracts/rooms.ts';
import type { Identity, RoomHost } from '../host.ts';
import type { Documents } from './documents.ts';
import type { DocumentHost } from './host.ts';
import { CLOSE } from './peer.ts';

const ADDRESS = /^\/yjs\/([^?]*)/;
const WATCHES = /[?&]watch\b/;

/** A peer that typed while it was behind sends its whole copy, with all the edit's files. */
const MAX_MESSAGE_BYTES = 100 * 1024 * 1024;

const MESSAGE_TOO_BIG = 1009;

/** After the code that `ws` gives a message past the limit, a client would send it again for ever. */
class DocumentSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    super.close(code === MESSAGE_TOO_BIG ? CLOSE.tooLarge : code, reason);
  }
}

function refuse(socket: Duplex, { code, error }: RoomRefusal): void {
  const head = [
    `HTTP/1.1 ${code} ${STATUS_CODES[code]}`,
    'Connection: close',
    'Content-Type: text/plain; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(error)}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${error}`, () => socket.destroy());
}

/** Serves `/yjs/<document>` to the stock y-websocket client, until the result is called. */
export function serveDocuments<Who extends Identity>(
  server: Server,
  documents: Documents<Who>,
  host: DocumentHost<Who>,
  gate: Pick<RoomHost<Who, unknown>, 'acceptsOrigin' | 'identify' | 'explain'>,
): () => void {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    WebSocket: DocumentSocket,
  });

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const id = ADDRESS.exec(request.url ?? '')?.[1];
    if (id === undefined) return;
    socket.on('error', () => socket.destroy());
    const { headers } = request;
    if (!gate.acceptsOrigin(headers)) {
      refuse(socket, { code: 403, error: `A page on ${headers.origin} may not connect here.` });
      return;
    }
    try {
      const address = request.socket.remoteAddress ?? 'unknown';
      const { who } = await host.admit(await gate.identify({ headers, auth: {}, address }), id);
      sockets.handleUpgrade(request, socket, head, (opened) =>
        documents.join(id, opened, who, WATCHES.test(request.url ?? '')),
      );
    } catch (error) {
      refuse(socket, gate.explain(error));
    }
  }

  server.on('upgrade', upgrade);
  return () => sockets.close();
}
