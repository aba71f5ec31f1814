import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Account } from '../../harness/waggle.ts';
import { bodyOf } from './watchers.ts';

// `fetch` costs the load process several times as much.
const agent = new Agent({ keepAlive: true, timeout: 3000 });

/** Posts as the app does, with an `Idempotency-Key`. The relay takes the same request. */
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
  if (response.statusCode !== 200) throw new Error(`A comment was refused: ${reply}`);
}
