import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { send as sendLfs } from '../../depot/git/lfs/http.ts';
import { callOut } from '../../outbound/index.ts';
import { fetchByProxy, proxyFor } from './proxy.ts';

afterEach(() => vi.unstubAllEnvs());

function setProxy(address: string, exempt = '') {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) vi.stubEnv(name, '');
  vi.stubEnv('HTTP_PROXY', address);
  vi.stubEnv('HTTPS_PROXY', address);
  vi.stubEnv('NO_PROXY', exempt);
}

/** It answers by itself, and passes nothing on. */
async function startProxy() {
  const asked = [];
  const server = createServer(({ url, headers }, response) => {
    asked.push([url, headers['proxy-authorization']]);
    response.end('From the proxy');
  }).on('connect', ({ url }, socket) => {
    asked.push([url]);
    socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  setProxy(`http://me:pw@127.0.0.1:${server.address().port}`);
  return asked;
}

const call = (url, allow, isTrusted) =>
  callOut(
    { settings: { outbound: { allow } } },
    { method: 'GET', url, headers: {} },
    { isTrusted },
  );

describe('the proxy of the environment', () => {
  it.each([
    ['https://ci.test/', '', true],
    ['https://ci.test/', 'other.test, CI.test', false],
    ['https://a.ci.test/', 'ci.test', false],
    ['https://ci.test/', '.ci.test', false],
    ['https://notci.test/', 'ci.test', true],
    ['https://ci.test:8443/', 'ci.test:8443', false],
    ['https://ci.test/', 'ci.test:8443', true],
    ['http://10.1.2.3/', '10.0.0.0/8', false],
    ['http://ci.test/', '*', false],
    ['http://localhost:3000/', '', false],
    ['http://[::1]:3000/', '', false],
  ])('for %s with NO_PROXY=%s is used: %s', (url, exempt, isUsed) => {
    setProxy('proxy.test:3128', exempt);
    expect(proxyFor(new URL(url))).toBe(isUsed ? 'http://proxy.test:3128' : null);
  });

  it('carries calls, large files and downloads, with its own password', async () => {
    const asked = await startProxy();
    expect((await call('http://hooks.test/a', ['hooks.test'])).reply.body).toBe('From the proxy');
    expect(await (await fetchByProxy('http://files.test/b')).text()).toBe('From the proxy');
    const url = new URL('http://git.test/c');
    const upstream = { remote: { url: url.href }, idleTimeoutSeconds: 60 };
    (await sendLfs(upstream, [], { method: 'GET', url, headers: {} })).resume();
    expect((await call('https://hooks.test/', ['*'], true)).problem).toContain('status 403');
    await expect(fetchByProxy('https://files.test/')).rejects.toThrow();

    const login = `Basic ${btoa('me:pw')}`;
    expect(asked).toEqual([
      ['http://hooks.test/a', login],
      ['http://files.test/b', login],
      ['http://git.test/c', login],
      ['hooks.test:443'],
      ['files.test:443'],
    ]);
  });

  it('is no way around the allow-list', async () => {
    const asked = await startProxy();
    expect((await call('http://10.1.2.3/', ['*'], false)).problem).toContain('is private');
    expect(asked).toEqual([]);
  });
});
