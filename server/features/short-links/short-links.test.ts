import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';

const world = sharedServer();

const shorten = (uri) => world.author.send('POST', '/l', new URLSearchParams({ uri }));

describe('a short link', () => {
  it('leads to its address, and is the same each time', async () => {
    const address = '/files/a/main/100%25%23.txt?v=%403#12-20';
    const { uri } = (await shorten(address)).json;
    expect((await shorten(` ${world.url}${address}\r\n`)).json.uri).toBe(uri);
    const reply = await fetch(uri, { redirect: 'manual' });
    expect([reply.status, reply.headers.get('location')]).toEqual([302, address]);
  });

  it.each([
    'https://example.com/files',
    '//example.com',
    '/\\example.com',
    '/.//example.com',
    'javascript:void(0)',
    'http://',
  ])('is refused for %s, which is not on this site', async (uri) => {
    expect(await shorten(uri)).toMatchObject({
      status: 400,
      text: expect.stringContaining('Must be an address on'),
    });
  });

  it('takes an account to make, and is not found if nobody made it', async () => {
    expect((await world.visitor.send('POST', '/l', { uri: '/files' })).status).toBe(401);
    expect((await world.visitor.send('GET', '/l/nothing')).status).toBe(404);
  });
});
