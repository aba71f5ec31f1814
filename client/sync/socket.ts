import { t } from 'i18next';
import { io, type Socket } from 'socket.io-client';
import { proxy } from 'valtio';
import { subscribeKey } from 'valtio/utils';
import type {
  ClientPresenceMessages,
  ServerPresenceMessages,
} from '../../models/contracts/reviews/presence.ts';
import type { ClientMessages, ServerMessages } from '../../models/contracts/rooms.ts';
import { noteAccessChange } from '../api/access.ts';
import { served } from '../api/base-path.ts';
import { checkSession } from '../api/login.ts';
import { dismiss } from '../api/notices.ts';
import { session } from '../api/session.ts';
import { defineStore, pageData } from '../api/stores.ts';

const RETRY_MS = 3000;

type ConnectionState = 'connecting' | 'live' | 'reconnecting';

export const connection = defineStore(() => proxy({ state: 'connecting' as ConnectionState }));

type AppSocket = Socket<
  ServerMessages & ServerPresenceMessages,
  ClientMessages & ClientPresenceMessages
>;

export const socket = defineStore((): AppSocket => {
  const { displaySecret } = pageData();
  return io({
    path: served('/socket.io'),
    auth: displaySecret === null ? {} : { display: displaySecret },
    autoConnect: false,
    // WebSocket first: long polls would use up the six connections that all tabs share.
    transports: ['websocket', 'polling'],
    tryAllTransports: true,
    reconnectionDelay: 500,
    reconnectionDelayMax: RETRY_MS,
  });
});

function reconnect(): void {
  socket().disconnect().connect();
}

function onConnect(): void {
  if (connection().state === 'reconnecting') {
    // Any change of access or session during the outage went unreported.
    noteAccessChange();
    void checkSession();
  }
  connection().state = 'live';
  dismiss(t('errors.network'));
}

function onDisconnect(reason: string): void {
  connection().state = reason === 'io client disconnect' ? 'connecting' : 'reconnecting';
}

function onConnectError(): void {
  connection().state = 'reconnecting';
  // Socket.IO gives up when the server itself refuses, as it does while its database is down.
  if (!socket().active) setTimeout(() => socket().connect(), RETRY_MS);
}

/** Connects the socket, and keeps it connected. */
export function connectSocket(): void {
  socket().on('connect', onConnect);
  socket().on('disconnect', onDisconnect);
  socket().on('connect_error', onConnectError);

  // The browser knows of a lost network long before a missed ping would tell.
  window.addEventListener('offline', () => socket().io.engine.close());
  window.addEventListener('online', reconnect);

  // A socket is signed in by the cookie that it connected with.
  subscribeKey(session(), 'csrf', reconnect);
  socket().connect();
}
