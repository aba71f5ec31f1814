// What goes to a socket, below Socket.IO's own `emit`.
import type { Socket } from 'socket.io';
import { Backlog } from './backlog.ts';

/** The type of Socket.IO's packet for an `emit`. */
const EVENT = 2;

const encoded = new WeakMap<object, string>();

/** As `emit`, but a message that goes to many sockets is encoded only for the first. */
export function emitShared(socket: Socket, name: 'event' | 'presence', message: object): void {
  let packet = encoded.get(message);
  if (packet === undefined) {
    packet = `${EVENT}${JSON.stringify([name, message])}`;
    encoded.set(message, packet);
  }
  socket.conn.write(packet);
}

/** Engine.IO would keep whatever a client does not read, without limit. */
export function cutOffWhenBehind({ conn }: Socket): void {
  const backlog = new Backlog();
  let waiting = 0;
  conn.on('packetCreate', ({ data = '' }: { data?: string }) => {
    if (!backlog.hasRoom(waiting, data.length)) conn.close(true);
    waiting += data.length;
  });
  // It hands the transport all that waits, and then no more until that has been written.
  conn.on('drain', () => {
    waiting = 0;
  });
}
