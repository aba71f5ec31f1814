// Writes to sockets below Socket.IO's `emit`, to share encoding and to bound buffering.
import type { Socket } from 'socket.io';
import * as ws from 'ws';
import { Backlog } from './backlog.ts';

/** The types of packet in which Socket.IO sends an `emit`, and Engine.IO sends that. */
const EVENT = 2;
const MESSAGE = 4;
const TEXT_FRAME = { fin: true, opcode: 1 };

/** Socket.IO's own broadcasts use this too. The types of `ws` leave it out. */
const { Sender } = ws as unknown as { Sender: { frame(data: Buffer, options: object): Buffer[] } };

interface Encoded {
  packet: string;
  /** A WebSocket is sent the frame as it is. Other transports take the packet. */
  options: { compress: boolean; wsPreEncodedFrame: [Buffer] };
}

const encoded = new WeakMap<object, Encoded>();

function encode(name: string, message: object): Encoded {
  const packet = `${EVENT}${JSON.stringify([name, message])}`;
  const frame = Buffer.concat(Sender.frame(Buffer.from(`${MESSAGE}${packet}`), TEXT_FRAME));
  return { packet, options: { compress: true, wsPreEncodedFrame: [frame] } };
}

/** As `emit`, but a message that goes to many sockets is encoded only for the first. */
export function emitShared(
  socket: Socket,
  name: 'event' | 'presence' | 'view',
  message: object,
): void {
  let known = encoded.get(message);
  if (!known) {
    known = encode(name, message);
    encoded.set(message, known);
  }
  socket.conn.write(known.packet, known.options);
}

/** Engine.IO would keep whatever a client does not read, without limit. */
export function cutOffWhenBehind({ conn }: Socket): void {
  const backlog = new Backlog();
  let waiting = 0;
  conn.on('packetCreate', ({ data = '' }: { data?: string }) => {
    if (!backlog.hasRoom(waiting, data.length)) conn.close(true);
    waiting += data.length;
  });
  // Engine.IO emits `drain` when it hands its whole buffer to the transport.
  conn.on('drain', () => {
    waiting = 0;
  });
}
