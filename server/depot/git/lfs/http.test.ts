import { Readable } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { startListener } from '../../../testing/services/listener.ts';
import { LfsClient } from './client.ts';

it('an upload that is asked to be chunked is sent with its length alone', async () => {
  const { url, calls, close } = await startListener();
  onTestFinished(close);
  const client = new LfsClient({ remote: { url }, idleTimeoutSeconds: 60 }, []);
  const action = { href: url, header: { 'Transfer-Encoding': 'chunked', Authorization: 'Key' } };
  await client.upload(action, { size: 5, open: () => Readable.from(['large']) });
  const [{ headers, body }] = calls;
  expect([body, headers['content-length'], headers.authorization]).toEqual(['large', '5', 'Key']);
  expect(headers).not.toHaveProperty('transfer-encoding');
});
