import type { Server as HttpServer } from 'node:http';
import type { Db } from 'mongodb';
import { Server } from 'socket.io';

import type { StoredEvent } from '../models/contracts/events.ts';
import { type Incoming, type Outgoing, serveSocket } from './connection.ts';
import { Documents } from './documents/documents.ts';
import type { DocumentHost } from './documents/host.ts';
import { serveDocuments } from './documents/upgrade.ts';
import { Feed, type FeedListener } from './feed.ts';
import type { Identity, RoomHost } from './host.ts';
import { Hub } from './hub.ts';
import { Online } from './online.ts';
import { Presence, roomOfRow } from './presence.ts';
import { Views } from './views.ts';

/** Clients only ever send room names and paths. */
const MAX_MESSAGE_BYTES = 64 * 1024;

/** Socket.IO ends any upgrade that nobody has answered by then. A password check can be slow. */
const UPGRADE_TIMEOUT_MS = 15_000;

export interface RealtimeOptions<Who extends Identity, Viewer> {
  db: Db;
  host: RoomHost<Who, Viewer>;
  documentHost: DocumentHost<Who>;
  maxRooms: number;
  /** Hears the change stream too. */
  listener: Pick<FeedListener, 'onEvent' | 'onGap'>;
  onDelivered(event: StoredEvent): void;
  onError(error: unknown): void;
}

export interface Realtime {
  isLive(): boolean;
  /** How many sockets are connected. */
  count(): number;
  stop(): Promise<void>;
}

/** Serves rooms and documents on the HTTP server, and feeds them from the change stream. */
export async function startRealtime<Who extends Identity, Viewer>(
  httpServer: HttpServer,
  {
    db,
    host,
    documentHost,
    maxRooms,
    listener,
    onDelivered,
    onError,
  }: RealtimeOptions<Who, Viewer>,
): Promise<Realtime> {
  const hub = new Hub();
  const presence = new Presence(db, {
    isWatched: (room) => hub.has(room),
    onPeople: (room, people) => hub.showPeople(room, people),
    async onTraffic(room, ofPresenters): Promise<void> {
      if (!ofPresenters && !hub.has(host.viewersRoom)) return;
      const { result: event, time } = await host.trafficIn(room, ofPresenters);
      if (event) hub.publish({ event, time }, host.roomsOf(event));
    },
    onError,
  });
  const views = new Views(db, documentHost.process, {
    onView: (view) => hub.showView(view),
    onError,
  });
  const online = new Online(db, documentHost.process, onError);
  const io = new Server<Incoming, Outgoing, object, { who: Who | null }>({
    serveClient: false,
    destroyUpgradeTimeout: UPGRADE_TIMEOUT_MS,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    allowRequest: (request, answer) =>
      answer('Foreign origin', host.acceptsOrigin(request.headers)),
  });

  io.use((socket, next) => {
    host.identify(socket.handshake).then(
      (who) => {
        socket.data.who = who;
        next();
      },
      (error: unknown) => next(new Error(host.explain(error).error)),
    );
  });
  io.on('connection', (socket) =>
    serveSocket(socket, socket.data.who, { host, hub, presence, views, online, maxRooms }),
  );

  const documents = new Documents({
    db,
    host: documentHost,
    explain: (error) => host.explain(error),
    onError,
  });

  function closeSocketsOf(user: string): void {
    for (const socket of io.sockets.sockets.values()) {
      if (socket.data.who?.user === user) socket.conn.close();
    }
  }

  const feed = new Feed(db, documentHost.process, {
    onEvent(entry): void {
      const { type, data } = entry.event;
      if (type === 'user.updated' && data.user.disabled) closeSocketsOf(data.user.id);
      hub.publish(entry, host.roomsOf(entry.event));
      documents.onEvent(entry.event);
      listener.onEvent(entry);
      onDelivered(entry.event);
    },
    onDocumentUpdate: (document, update) => documents.onUpdate(document, update),
    onCursors: (row) => documents.onCursors(row),
    onView: ({ room, user, view }) => hub.showView({ room, user, view }),
    onPresence(id, cameOrWent): void {
      presence.announce(roomOfRow(id));
      if (cameOrWent) presence.noteTraffic(id);
    },
    // Closing the transport, unlike a disconnect, makes clients come back for new snapshots.
    onGap(): void {
      for (const socket of io.sockets.sockets.values()) socket.conn.close();
      documents.unloadAll();
      listener.onGap();
    },
    onError,
  });
  await feed.start();
  io.attach(httpServer);
  const refuseUpgrades = serveDocuments(httpServer, documents, documentHost, host);

  return {
    isLive: () => feed.isRunning,
    count: () => io.sockets.sockets.size,
    async stop(): Promise<void> {
      io.engine.close();
      refuseUpgrades();
      await documents.stop();
      await feed.stop();
      await Promise.all([presence.stop(), views.stop(), online.stop()]);
    },
  };
}
