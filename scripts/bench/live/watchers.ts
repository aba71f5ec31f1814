// Plain `ws` clients for both Waggle and the relay. Socket.IO's own client would cost the one
// load process more than the server that it is there to measure.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import type { Account } from '../../harness/waggle.ts';

const PING = '2';
const PONG = '3';
const CONNECT = '40';
const EMIT = '42';
const ASK = '420';
const ANSWER = '430';
const OUTDATED = /^42\["outdated",\{"room":"([^"]+)"/;
const NUMBERED = /"body":"Remark (\d+):/;

export type OnComment = (number: number) => void;

export function bodyOf(number: number): string {
  return `Remark ${number}: could this be worked out once, before the loop, and passed in?`;
}

async function open(lifetime: Lifetime, url: string, onComment: OnComment): Promise<WebSocket> {
  const socket = lifetime.keep(new WebSocket(url.replace('http', 'ws')), (one) => one.terminate());
  socket.on('message', (data) => {
    const text = String(data);
    if (text === PING) return socket.send(PONG);
    const number = text.startsWith(ANSWER) ? undefined : NUMBERED.exec(text)?.[1];
    if (number) onComment(Number(number));
  });
  await once(socket, 'open');
  return socket;
}

function ask(socket: WebSocket, question: string, answerStart: string): Promise<void> {
  return new Promise((resolve, reject) => {
    function hear(data: Buffer): void {
      const text = String(data);
      if (!text.startsWith('4')) return;
      socket.off('message', hear);
      if (text.startsWith(answerStart)) resolve();
      else reject(new Error(`The server answered ${text}`));
    }
    socket.on('message', hear).send(question);
  });
}

export async function watchReview(
  lifetime: Lifetime,
  { url, user, token }: Account,
  review: number,
  onComment: OnComment,
): Promise<WebSocket> {
  const socket = await open(lifetime, `${url}/socket.io/?EIO=4&transport=websocket`, onComment);
  await ask(socket, CONNECT + JSON.stringify({ user, token }), CONNECT);
  const subscribe = JSON.stringify(['subscribe', { room: `review:${review}` }]);
  await ask(socket, ASK + subscribe, `${ANSWER}[{"ok":true`);
  return socket;
}

export function watchRelay(
  lifetime: Lifetime,
  url: string,
  onComment: OnComment,
): Promise<WebSocket> {
  return open(lifetime, url, onComment);
}

export function emit(socket: WebSocket, name: string, message: object): void {
  socket.send(EMIT + JSON.stringify([name, message]));
}

/** Sits in the rooms of a review's page, and subscribes again when one is outdated, as the app does. */
export async function watchPage(
  lifetime: Lifetime,
  { url, user, token }: Account,
  review: number,
): Promise<void> {
  const socket = await open(lifetime, `${url}/socket.io/?EIO=4&transport=websocket`, () => {});
  await ask(socket, CONNECT + JSON.stringify({ user, token }), CONNECT);
  const subscribe = (room: string): string => ASK + JSON.stringify(['subscribe', { room }]);
  const own = [
    `turns:${user}`,
    `inbox:${user}`,
    `invites:${user}`,
    `tour:${review}`,
    `desk:reviews/${review}`,
  ];
  for (const room of ['directory', `review:${review}`, `findings:${review}/1`, ...own]) {
    await ask(socket, subscribe(room), `${ANSWER}[{"ok":true`);
  }
  socket.on('message', (data) => {
    const [, room] = OUTDATED.exec(String(data)) ?? [];
    if (room) socket.send(subscribe(room));
  });
}
