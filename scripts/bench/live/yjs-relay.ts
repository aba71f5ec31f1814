// One Yjs document in memory, served as y-websocket's own server does it. Nothing is stored.
import { createServer } from 'node:http';
import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import { WebSocketServer } from 'ws';
import { Awareness, applyAwarenessUpdate, encodeAwarenessUpdate } from 'y-protocols/awareness';
import * as sync from 'y-protocols/sync';
import * as Y from 'yjs';

const SYNC = 0;
const AWARENESS = 1;

const doc = new Y.Doc();
const awareness = new Awareness(doc);
const server = createServer((_request, response) => response.end());
const sockets = new WebSocketServer({ server });

function message(type: number, write: (encoder: encoding.Encoder) => void): Uint8Array {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, type);
    write(encoder);
  });
}

function broadcast(bytes: Uint8Array, sender: unknown): void {
  for (const socket of sockets.clients) if (socket !== sender) socket.send(bytes);
}

doc.on('update', (update: Uint8Array, sender: unknown) => {
  const bytes = message(SYNC, (encoder) => sync.writeUpdate(encoder, update));
  broadcast(bytes, sender);
});

awareness.on('update', (changes: Record<string, number[]>, sender: unknown) => {
  const update = encodeAwarenessUpdate(awareness, Object.values(changes).flat());
  const bytes = message(AWARENESS, (encoder) => encoding.writeVarUint8Array(encoder, update));
  broadcast(bytes, sender);
});

sockets.on('connection', (socket) => {
  socket.send(message(SYNC, (encoder) => sync.writeSyncStep1(encoder, doc)));
  socket.on('message', (data: Buffer) => {
    const decoder = decoding.createDecoder(data);
    if (decoding.readVarUint(decoder) === AWARENESS) {
      applyAwarenessUpdate(awareness, decoding.readVarUint8Array(decoder), socket);
      return;
    }
    const reply = message(SYNC, (encoder) => sync.readSyncMessage(decoder, encoder, doc, socket));
    if (reply.length > 1) socket.send(reply);
  });
});

server.listen(Number(process.argv[2]), '127.0.0.1');
