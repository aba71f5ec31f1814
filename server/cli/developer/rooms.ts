import type { Socket } from 'socket.io-client';
import type {
  ClientMessages,
  RoomKind,
  ServerMessages,
  Snapshots,
} from '../../../models/contracts/rooms.ts';
import { Failure } from './failure.ts';
import type { Login } from './logins.ts';

export async function connect({
  server,
  user,
  token,
}: Login): Promise<Socket<ServerMessages, ClientMessages>> {
  // Loaded late, so that no other command waits for it.
  const { io } = await import('socket.io-client');
  const { origin, pathname } = new URL(`${server}/socket.io`);
  return io(origin, { path: pathname, auth: { user, token } });
}

/** A room's present state. */
export async function readRoom<Kind extends RoomKind>(
  login: Login,
  kind: Kind,
  key: string,
): Promise<Snapshots[Kind]> {
  const socket = await connect(login);
  try {
    return await new Promise((resolve, reject) => {
      const giveUp = (): void =>
        reject(new Failure('unreachable', `${login.server} cannot be reached.`));
      socket.on('connect_error', giveUp).on('disconnect', giveUp);
      socket.emit('subscribe', { room: `${kind}:${key}` }, (reply) => {
        if (reply.ok) resolve(reply.snapshot as Snapshots[Kind]);
        else reject(new Failure('refused', reply.error));
      });
    });
  } finally {
    socket.close();
  }
}
