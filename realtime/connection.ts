import type { Socket } from 'socket.io';
import {
  type ClientPresenceMessages,
  PresenceReport,
  type ServerPresenceMessages,
  ViewReport,
} from '../models/contracts/reviews/presence.ts';
import {
  type ClientMessages,
  RoomRequest,
  type ServerMessages,
  type SubscribeReply,
} from '../models/contracts/rooms.ts';
import type { Identity, RoomHost, RoomPeople } from './host.ts';
import type { Hub } from './hub.ts';
import { isOnlineRoom, type Online } from './online.ts';
import type { Presence } from './presence.ts';
import { Subscription } from './subscription.ts';
import type { Views } from './views.ts';
import { cutOffWhenBehind, emitShared } from './wire.ts';

export type Incoming = ClientMessages & ClientPresenceMessages;
export type Outgoing = ServerMessages & ServerPresenceMessages;

export interface ConnectionOptions<Who extends Identity, Viewer> {
  host: RoomHost<Who, Viewer>;
  hub: Hub;
  presence: Presence;
  views: Views;
  online: Online;
  maxRooms: number;
}

/** Answers one socket's messages, none of which can be trusted to have their declared shape. */
export function serveSocket<Who extends Identity, Viewer>(
  socket: Socket<Incoming, Outgoing>,
  who: Who | null,
  { host, hub, presence, views, online, maxRooms }: ConnectionOptions<Who, Viewer>,
): void {
  cutOffWhenBehind(socket);
  const subscriptions = new Map<string, Subscription<Who, Viewer>>();

  // Counts the snapshots in progress: resubscribing frees a room, but does not cancel its snapshot.
  let opening = 0;

  function leave(room: string): void {
    const subscription = subscriptions.get(room);
    if (!subscription) return;
    subscription.close();
    hub.remove(subscription);
    subscriptions.delete(room);
    presence.leave({ room, socket: socket.id });
    if (subscription.isAdmitted && isOnlineRoom(room)) online.remove(socket.id);
  }

  async function join(room: string, reply: (reply: SubscribeReply) => void): Promise<void> {
    leave(room);
    if (Math.max(subscriptions.size, opening) >= maxRooms) {
      reply({ ok: false, code: 429, error: `The limit is ${maxRooms} rooms for one socket.` });
      return;
    }
    const subscription = new Subscription(host, who, room, {
      send: (event) => emitShared(socket, 'event', event),
      showPeople(people: RoomPeople): void {
        if (!who?.onlyWatches) emitShared(socket, 'presence', people);
      },
      showView: (view) => emitShared(socket, 'view', view),
      outdate: () => socket.emit('outdated', { room }),
      evict(error: unknown): void {
        leave(room);
        socket.emit('evicted', { room, ...host.explain(error) });
      },
      overflow: () => socket.conn.close(),
    });
    // Registered before it is checked, so that a change of access cannot slip in between.
    subscriptions.set(room, subscription);
    hub.add(subscription);
    opening += 1;
    try {
      await subscription.open((snapshot) => reply({ ok: true, snapshot }));
      const isCurrent = subscriptions.get(room) === subscription;
      if (who && isCurrent && isOnlineRoom(room)) online.add(socket.id, who.user);
    } catch (error) {
      if (subscriptions.get(room) === subscription) leave(room);
      reply({ ok: false, ...host.explain(error) });
    } finally {
      opening -= 1;
    }
  }

  socket.on('subscribe', (...args: unknown[]) => {
    const last = args.at(-1);
    const reply = (answer: SubscribeReply): void => {
      if (typeof last === 'function') last(answer);
    };
    const request = RoomRequest.safeParse(args[0]);
    if (request.success) void join(request.data.room, reply);
    else reply({ ok: false, code: 400, error: 'room: Must be the name of a room.' });
  });

  socket.on('unsubscribe', (...args: unknown[]) => {
    const request = RoomRequest.safeParse(args[0]);
    if (request.success) leave(request.data.room);
    const last = args.at(-1);
    if (typeof last === 'function') last({ ok: request.success });
  });

  socket.on('presence', (...args: unknown[]) => {
    const report = PresenceReport.safeParse(args[0]).data;
    const subscription = report && subscriptions.get(report.room);
    if (!report || who?.onlyWatches || !subscription?.isAdmitted) return;
    subscription.following = report.following;
    // An anonymous viewer is not listed, so nothing would announce the list to them.
    if (who) presence.report({ room: report.room, socket: socket.id }, who.user, report);
    else presence.announce(report.room);
  });

  socket.on('view', (...args: unknown[]) => {
    const report = ViewReport.safeParse(args[0]).data;
    if (!report || !who || who.onlyWatches || !subscriptions.get(report.room)?.isAdmitted) return;
    views.report({ room: report.room, socket: socket.id }, { ...report, user: who.user });
  });

  socket.on('disconnect', () => {
    for (const room of subscriptions.keys()) leave(room);
  });
}
