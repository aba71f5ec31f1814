import type { Command } from 'commander';
import type { Socket } from 'socket.io-client';
import type { ActivityView } from '../../../models/contracts/feeds/activity.ts';
import type {
  ClientMessages,
  RoomRefusal,
  ServerMessages,
  Snapshots,
} from '../../../models/contracts/rooms.ts';
import { splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { truncate } from '../../../models/rules/truncate.ts';
import { interrupted } from '../interrupted.ts';
import { call } from './api.ts';
import { remoteUrls } from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { Failure } from './failure.ts';
import { chooseLogin } from './logins.ts';
import { paint, print, withoutControlCharacters } from './output.ts';
import { connect } from './rooms.ts';

const QUOTE_LENGTH = 80;

function lineOf({ time, user, action, target, description }: ActivityView): string {
  const quote = truncate(splitDescription(description).title, QUOTE_LENGTH);
  const deed = withoutControlCharacters(`${action} ${target}${quote && `: ${quote}`}`);
  const clock = new Date(time * 1000).toLocaleTimeString(undefined, { timeStyle: 'short' });
  return `${paint('dim', clock)}  ${paint('bold', user || 'Waggle')} ${deed}`;
}

/** Shows each new item once, also those that came while the connection was down. */
function follow(
  socket: Socket<ServerMessages, ClientMessages>,
  stream: string,
  show: (item: ActivityView) => void,
): Promise<never> {
  const room = `stream:${stream}`;
  let seen: Set<number> | null = null;

  function catchUp(latest: readonly ActivityView[]): void {
    for (const item of latest.toReversed()) if (seen && !seen.has(item.id)) show(item);
    seen = new Set(latest.map(({ id }) => id));
    console.error(`Watching ${stream}. Press Ctrl+C to stop.`);
  }

  return new Promise((_resolve, reject) => {
    const refuse = ({ code, error }: RoomRefusal): void =>
      reject(new Failure(code === 401 ? 'notLoggedIn' : 'refused', error));
    socket.on('connect', () =>
      socket.emit('subscribe', { room }, (reply) => {
        if (reply.ok) catchUp((reply.snapshot as Snapshots['stream']).activity);
        else refuse(reply);
      }),
    );
    socket.on('event', (event) => {
      if (event.type !== 'activity.added') return;
      seen?.add(event.data.activity.id);
      show(event.data.activity);
    });
    socket.on('evicted', refuse);
    // An inactive socket was refused by the server, and will not reconnect.
    socket.on('connect_error', ({ message }) => {
      if (!socket.active) refuse({ code: 401, error: message });
    });
    socket.on('disconnect', (reason) => {
      if (reason === 'io server disconnect') socket.connect();
      if (socket.active) console.error('The connection is lost. Trying again…');
    });
  });
}

async function watch(name: string, flags: ServerFlags): Promise<void> {
  const login = chooseLogin(flags.server, await remoteUrls());
  // A socket would retry a wrong address for ever, so a plain call checks it first.
  await call(login, 'GET /session', {});
  const stream = name === 'me' ? `personal-${login.user}` : name.replace(/^(?=\d+$)/, 'review-');
  const socket = await connect(login);
  try {
    const show = (item: ActivityView): void => print(flags, item, [lineOf(item)]);
    await Promise.race([follow(socket, stream, show), interrupted()]);
  } finally {
    socket.close();
  }
}

export function watchCommand(): Command {
  return developerCommand('watch', 'Print activity as it happens', watch)
    .argument('[stream]', "me, a review's number, project-<id>, group-<id> or user-<id>", 'global')
    .option(...SERVER_OPTION);
}
