import { describe, expect, it } from 'vitest';
import { isAllowListEntry, permits } from './allow-list.ts';

// This check is pure: none of these addresses is ever called.
describe('the allow-list', () => {
  it.each([
    '127.0.0.1',
    '127.9.9.9',
    '0.0.0.0',
    '::',
    '::1',
    '::ffff:127.0.0.1',
    '::ffff:7f00:1',
    '169.254.0.9',
    '::ffff:169.254.0.9',
    'fe80::1%eth0',
    '64:ff9b::7f00:1',
  ])('keeps out %s by default, even behind a listed name', (address) => {
    expect(permits({ entries: ['*', 'ci.example'], isTrusted: true }, 'ci.example', address)).toBe(
      false,
    );
  });

  it.each([
    '10.1.2.3',
    '172.16.0.1',
    '172.31.255.255',
    '192.168.1.1',
    '100.64.0.1',
    '198.19.0.1',
    '255.255.255.255',
    'fd12::1',
    '::ffff:10.1.2.3',
    '::ffff:c0a8:101',
    '::10.1.2.3',
    '64:ff9b::10.1.2.3',
    '2002:a01:203::1',
  ])("opens %s by default to an administrator's calls alone", (address) => {
    expect(permits({ entries: ['*'], isTrusted: false }, 'ci.example', address)).toBe(false);
    expect(permits({ entries: ['*'], isTrusted: true }, 'ci.example', address)).toBe(true);
    expect(permits({ entries: [], isTrusted: true }, 'ci.example', address)).toBe(false);
  });

  it.each([
    [['*', 'ci.example'], 'ci.example', '10.1.2.3', true],
    [['*', 'ci.example'], 'other.example', '10.1.2.3', false],
    ...['172.15.255.255', '172.32.0.0', '100.128.0.0', '64:ff9b::c000:201', '2001:db8::7'].map(
      (address) => [['*'], 'ci.example', address, true],
    ),
    [[], 'ci.example', '10.1.2.3', false],
    [['10.0.0.0/8'], 'ci.example', '10.1.2.3', true],
    [['10.0.0.0/8'], 'ci.example', '::ffff:10.1.2.3', true],
    [['10.0.0.0/8'], 'ci.example', '192.0.2.1', false],
    [['2001:db8::/32'], 'ci.example', '2001:db8::7', true],
    [['ci.example'], 'CI.example.', '192.0.2.1', true],
    [['ci.example'], 'ci.example.other.example', '192.0.2.1', false],
    [['*.example'], 'ci.example', '192.0.2.1', true],
    [['*.ci.example'], 'otherci.example', '192.0.2.1', false],
    [['127.0.0.1'], 'localhost', '127.0.0.1', true],
    [['127.0.0.1'], '127.0.0.2', '127.0.0.2', false],
    [['localhost'], 'localhost', '::1', true],
  ])('%j, for %s at %s, says %s', (entries, host, address, verdict) => {
    expect(permits({ entries, isTrusted: false }, host, address)).toBe(verdict);
  });

  it.each(['http://ci.example', 'ci.example:8080', '10.0.0.0/33', '10.0.0.256', 'a*b'])(
    'does not take %s as an entry',
    (entry) => expect(isAllowListEntry(entry)).toBe(false),
  );
});
