import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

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

  it('to lines names the revision that they were in', async () => {
    const { depot, tree, id } = await world.newReview();
    const target = async (address) => {
      const reply = await fetch((await shorten(address)).json.uri, { redirect: 'manual' });
      return reply.headers.get('location');
    };
    const file = `/files/${depot}/main/file.txt`;
    const { searchParams, hash } = new URL(await target(`${file}?v=head#2-3`), world.url);
    expect([await target(file), hash]).toEqual([file, '#2-3']);
    const line = `#${'a'.repeat(32)},lr2`;
    expect(await target(`/reviews/${id}${line}`)).toBe(`/reviews/${id}/v1${line}`);

    await tree.commit('Other lines', { 'file.txt': 'other\n' });
    await tree.push('refs/heads/main');
    const { page } = await world.author.get(`browse?path=${depot}/main/file.txt&${searchParams}`);
    expect(page.content.text).toBe('one\ntwo\nthree\n');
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
    const opened = await world.visitor.send('GET', '/l/nothing', undefined, {
      Accept: 'text/html',
    });
    expect(opened.text).toContain('<html');
  });
});
