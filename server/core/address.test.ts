import { describe, expect, it } from 'vitest';
import { clientAddress, withoutBasePath } from './address.ts';
import { SettingsSchema } from './settings/settings.ts';

describe('a path prefix', () => {
  const settings = SettingsSchema.parse({ url: 'https://example.com/tools/waggle/' });

  it.each([
    ['/tools/waggle', '/'],
    ['/tools/waggle?a=1', '/?a=1'],
    ['/tools/waggle/reviews/1', '/reviews/1'],
    ['/tools/waggler', '/tools/waggler'],
    ['/healthz', '/healthz'],
  ])('is taken from %s', (path, routed) => {
    expect(withoutBasePath(settings, path)).toBe(routed);
  });

  it.each(['/a b', '/a?b', '/a#b', '//a', '/"a'])('cannot be %s', (path) => {
    const { error } = SettingsSchema.safeParse({ url: `https://example.com${path}` });
    expect(error.issues[0].message).toContain('plain path');
  });
});

describe("a client's address", () => {
  const settings = SettingsSchema.parse({ trusted_proxies: '127.0.0.1, 10.0.0.0/8' });

  it.each([
    ['198.51.100.1', '203.0.113.1', '198.51.100.1'],
    ['127.0.0.1', undefined, '127.0.0.1'],
    ['::ffff:127.0.0.1', '203.0.113.1', '203.0.113.1'],
    ['127.0.0.1', '203.0.113.9, 203.0.113.1, 10.1.1.1', '203.0.113.1'],
    ['127.0.0.1', 'nonsense', '127.0.0.1'],
  ])('from %s, forwarded for %s, is %s', (peer, forwarded, address) => {
    expect(clientAddress(settings, peer, { 'x-forwarded-for': forwarded })).toBe(address);
  });
});
