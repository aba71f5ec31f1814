import { t } from 'i18next';
import { io, type Socket } from 'socket.io-client';
import { proxy } from 'valtio';
import { subscribeKey } from 'valtio/utils';
import type {
  ClientPresenceMessages,
  ServerPresenceMessages,
} from '../../models/contracts/reviews/presence.ts';
import type { ClientMessages, ServerMessages } from '../../models/contracts/rooms.ts';
import { displaySecretIn } from '../../models/rules/feeds/wall.ts';
import { noteAccessChange } from '../api/access.ts';
import { currentPage, served } from '../api/base-path.ts';
import { checkSession } from '../api/login.ts';
import { dismiss } from '../api/notices.ts';
import { session } from '../api/session.ts';

const RETRY_MS = 3000;

export const connection = proxy({ state: 'connecting' as 'connecting' | 'live' | 'reconnecting' });

/** A page that a display link opened is that wall and nothing else, whoever is logged in. */
export const displaySecret = displaySecretIn(currentPage());

// WebSocket first: long polls would use up the six connections that all tabs share.
export const socket: Socket<
  ServerMessages & ServerPresenceMessages,
  ClientMessages & ClientPresenceMessages
> = io({
  path: served('/socket.io'),
  auth: displaySecret === null ? {} : { display: displaySecret },
  transports: ['websocket', 'polling'],
  tryAllTransports: true,
  reconnectionDelay: 500,
  reconnectionDelayMax: RETRY_MS,
});

function reconnect(): void {
  socket.disconnect().connect();
}

socket.on('connect', () => {
  if (connection.state === 'reconnecting') {
    // Nothing told of a change meanwhile.
    noteAccessChange();
    void checkSession();
  }
  connection.state = 'live';
  dismiss(t('errors.network'));
});

socket.on('disconnect', (reason) => {
  connection.state = reason === 'io client disconnect' ? 'connecting' : 'reconnecting';
});

socket.on('connect_error', () => {
  connection.state = 'reconnecting';
  // Socket.IO gives up when the server itself refuses, as it does while its database is away.
  if (!socket.active) setTimeout(() => socket.connect(), RETRY_MS);
});

// The browser knows of a lost network long before a missed ping would tell.
window.addEventListener('offline', () => socket.io.engine.close());
window.addEventListener('online', reconnect);

// A socket is signed in by the cookie that it connected with.
subscribeKey(session, 'csrf', reconnect);
