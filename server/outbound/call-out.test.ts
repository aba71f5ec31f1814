import { describe, expect, it, onTestFinished } from 'vitest';
import { startListener } from '../testing/services/listener.ts';
import { callOut } from './index.ts';

async function listen(answer?) {
  const listener = await startListener(answer);
  onTestFinished(listener.close);
  return listener;
}

function post(url, allow = ['127.0.0.1'], seconds = 20, options = {}) {
  const request = { method: 'POST', url, headers: { 'X-Key': 'secret' }, body: 'é' };
  return callOut({ settings: { outbound: { allow } } }, request, { seconds, ...options });
}

const redirect = (status, location) => (_call, response) =>
  response.writeHead(status, { location }).end();

describe('a call to another server', () => {
  it('does not reach loopback by default, by address or by name', async () => {
    const { url, calls } = await listen();
    for (const address of [url, url.replace('127.0.0.1', 'localhost')]) {
      const { problem, isPassing } = await post(address, ['*']);
      expect([problem, isPassing]).toEqual([expect.stringContaining('allow-list'), false]);
    }
    expect(calls).toEqual([]);
  });

  it('follows a move, without its headers, and is checked again there', async () => {
    const target = await listen();
    const first = await listen(redirect(307, target.url));
    expect((await post(first.url)).reply.body).toBe('Started');
    expect(first.calls[0].headers['x-key']).toBe('secret');
    expect(target.calls).toMatchObject([{ method: 'POST', body: 'é' }]);
    expect(target.calls[0].headers['x-key']).toBeUndefined();

    // The list narrows between the two hops, so the second is refused though it is on loopback too.
    const allow = ['127.0.0.1'];
    first.answer = (call, response) => {
      allow[0] = '*';
      redirect(307, target.url)(call, response);
    };
    expect((await post(first.url, allow)).problem).toMatch(/allow-list.*administrator can add/);
    expect(target.calls).toHaveLength(1);
  });

  it.each([
    ['points elsewhere', redirect(302, '/login'), 'a redirect (status 302)', false],
    ['redirects in a circle', redirect(308, '/'), 'more than 3 times', false],
    ['redirects to a file', redirect(301, 'file:///nothing'), 'bad address', false],
    ['refuses', (_call, response) => response.writeHead(403).end(), 'status 403', false],
    ['breaks', (_call, response) => response.writeHead(503).end(), 'status 503', true],
    ['talks nonsense', (_call, response) => response.socket.end('\0 nonsense'), 'not HTTP', true],
    ['hangs up', (_call, response) => response.socket.destroy(), 'hung up', true],
    ['floods', (_call, response) => response.write(Buffer.alloc(2 ** 21)), 'past 1 MB', true],
  ])('that %s is told apart', async (_name, answer, words, isPassing) => {
    const { url } = await listen(answer);
    const problem = words && expect.stringContaining(words);
    expect(await post(url)).toMatchObject({ problem, isPassing });
  });

  it('to a runner may be answered with where its result is', async () => {
    const { url } = await listen(redirect(302, '/job'));
    expect((await post(url, undefined, 20, { takesRedirectAsDone: true })).problem).toBeNull();
  });

  it('is given up when the reply never ends, or nobody listens, without naming the address', async () => {
    const { url, close } = await listen((_call, response) => response.write('…'));
    expect((await post(url, undefined, 1)).problem).toBe(
      'The server did not finish answering within 1 s.',
    );
    close();
    expect((await post(url)).problem).toBe('The server refused the connection.');
  });
});
