import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Account } from '../../harness/waggle.ts';
import { bodyOf } from './watchers.ts';

// `fetch` costs the load process several times as much.
const agent = new Agent({ keepAlive: true, timeout: 3000 });

/** Posts as the app does: with an `Idempotency-Key`, and again when told to. A relay takes it too. */
export async function postComment(
  { url, authorization }: Pick<Account, 'url' | 'authorization'>,
  review: number,
  number: number,
): Promise<void> {
  const posting = request(`${url}/api/v11/reviews/${review}/comments`, {
    agent,
    method: 'POST',
    headers: {
      Authorization: authorization,
      'Content-Type': 'application/json',
      'Idempotency-Key': randomUUID(),
      Prefer: 'return=minimal',
    },
  }).end(JSON.stringify({ body: bodyOf(number) }));
  const [response] = (await once(posting, 'response')) as [IncomingMessage];
  const reply = await text(response);
  if (response.headers['retry-after']) {
    await sleep(Number(response.headers['retry-after']) * 1000 * (1 + Math.random()));
    return postComment({ url, authorization }, review, number);
  }
  if (response.statusCode !== 200) throw new Error(`A comment was refused: ${reply}`);
}
