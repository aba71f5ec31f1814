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
  ])('keeps out %s by default, even behind a listed name', (address) => {
    expect(permits(['*', 'ci.example'], 'ci.example', address)).toBe(false);
  });

  it.each([
    [['*'], 'ci.example', '10.1.2.3', true],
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
    expect(permits(entries, host, address)).toBe(verdict);
  });

  it.each(['http://ci.example', 'ci.example:8080', '10.0.0.0/33', '10.0.0.256', 'a*b'])(
    'does not take %s as an entry',
    (entry) => expect(isAllowListEntry(entry)).toBe(false),
  );
});
