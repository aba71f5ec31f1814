import { generate } from 'otplib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { now } from '../../../core/clock.ts';
import { BrowserSession } from '../../../testing/browser-session.ts';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const confirmed = { currentPassword: PASSWORD };

async function newAccount(id, role) {
  const program = await world.admin.addUser(id, role);
  const browser = await new BrowserSession(world.url).logIn(id);
  return { program, browser };
}

async function turnOn(browser) {
  const { secret } = await browser.post('second-factor', confirmed);
  const start = now();
  const codeAt = (seconds) => generate({ secret, epoch: start + seconds });
  const { recoveryCodes } = await browser.post('second-factor/confirm', { code: await codeAt(0) });
  return { secret, codeAt, recoveryCodes };
}

const logIn = (id, code) => new BrowserSession(world.url).logIn(id, PASSWORD, code);
const refusal = (username, code, password = PASSWORD) =>
  world.visitor.refusal('POST', 'session', { username, password, code });

describe('a second factor', () => {
  it('counts only once a code has shown that the app has its key', async () => {
    const { browser } = await newAccount('slow');
    expect(await browser.refusal('POST', 'second-factor', {})).toEqual({
      currentPassword: 'Is required.',
    });
    const { secret, uri } = await browser.post('second-factor', confirmed);
    expect(uri).toBe(`otpauth://totp/Waggle:slow%40127.0.0.1?secret=${secret}&issuer=Waggle`);
    expect((await browser.refusal('POST', 'second-factor/confirm', { code: '12' })).code).toContain(
      'is wrong',
    );
    await logIn('slow');
  });

  it('is asked for after the password, and takes each code once', async () => {
    const { browser } = await newAccount('careful');
    const { codeAt } = await turnOn(browser);
    const next = await codeAt(30);

    expect(await refusal('careful', next, 'not the password')).toContain('401');
    expect((await refusal('careful')).code).toContain('Give the code');
    expect(await refusal('careful', await codeAt(300))).toEqual({ code: 'That code is wrong.' });
    expect((await refusal('careful', await codeAt(0))).code).toContain('has been used');

    const spaced = `${next.slice(0, 3)} ${next.slice(3)}`;
    const tries = await Promise.allSettled([logIn('careful', spaced), logIn('careful', spaced)]);
    expect(tries.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await browser.refusal('POST', 'second-factor', confirmed)).toContain(
      '409 You have a second factor',
    );
  });

  it('leaves the API, Git and sockets to tokens, and ends other sessions', async () => {
    const { browser, program } = await newAccount('coder');
    const { depot } = await world.newDepot();
    const elsewhere = await logIn('coder');
    const live = await program.connect();
    onTestFinished(() => live.socket.close());
    await live.subscribe('reviews');
    await turnOn(browser);

    await expect.poll(() => live.evictions).toMatchObject([{ code: 401 }]);
    expect(await elsewhere.refusal('GET', 'session')).toContain('401');
    expect(await program.refusal('GET', 'reviews')).toContain('Use a personal token');
    await expect(program.connect()).rejects.toThrow('Use a personal token');

    const tree = await (await browser.withToken()).clone(depot);
    await tree.propose('By token', { 'a.txt': 'a' });
    await expect(tree.git('push', program.remote(depot), 'HEAD:refs/heads/other')).rejects.toThrow(
      'Use a personal token',
    );
  });

  it('tells a Swarm client that logs in with a password to use a token', async () => {
    const { recoveryCodes } = await turnOn((await newAccount('scripted')).browser);
    const login = { username: 'scripted', password: PASSWORD };
    const send = (body) => world.visitor.sendAsSwarm('POST', '/api/v9/login', body);
    expect(await send(login)).toMatchObject({
      status: 401,
      json: { isValid: false, messages: [expect.stringContaining('Use a personal token')] },
    });
    expect((await send({ ...login, code: recoveryCodes[0] })).json.isValid).toBe(true);
  });

  it('pauses after five wrong codes, but takes a recovery code, once', async () => {
    const { browser } = await newAccount('clumsy');
    const { codeAt, recoveryCodes } = await turnOn(browser);
    for (let tries = 0; tries < 5; tries++) await refusal('clumsy', await codeAt(600));
    expect(await refusal('clumsy', await codeAt(30))).toBe(
      '429 Too many wrong codes. Wait 1 min, or use a recovery code.',
    );

    await logIn('clumsy', recoveryCodes[0].toUpperCase());
    expect((await refusal('clumsy', recoveryCodes[0])).code).toContain('has been used');
    await logIn('clumsy', await codeAt(30));
    expect((await browser.get('users/clumsy/sign-on')).secondFactor).toEqual({
      recoveryCodesLeft: 9,
    });

    const renewed = await browser.post('second-factor/recovery-codes', confirmed);
    expect(await refusal('clumsy', recoveryCodes[1])).toHaveProperty('code');
    await logIn('clumsy', renewed.recoveryCodes[0]);
  });

  it('is stored unreadable, and not shown to other users', async () => {
    const { browser } = await newAccount('private');
    const { secret, recoveryCodes } = await turnOn(browser);
    const { secondFactors, events, audit } = world.app.database.tables;
    const stored = JSON.stringify(
      await Promise.all([secondFactors, events, audit].map((table) => table.find({}))),
    );
    for (const text of [secret, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')]) {
      expect(stored).not.toContain(text);
    }
    expect((await world.author.send('GET', 'users/private')).text).not.toMatch(/factor/i);
  });

  it('is turned off by its owner or by whoever manages them, and the audit log tells', async () => {
    const { browser, program } = await newAccount('deputy', 'admin');
    const path = 'users/deputy/second-factor';
    await turnOn(browser);
    expect(await browser.refusal('DELETE', path, {})).toHaveProperty('currentPassword');
    await browser.call('DELETE', path, confirmed);

    await logIn('deputy', (await turnOn(browser)).recoveryCodes[0]);
    const peer = await world.admin.addUser('peer', 'admin');
    expect(await peer.refusal('DELETE', path)).toContain('403');
    await world.admin.call('DELETE', path);
    await program.get('session');

    const { entries } = await world.admin.get('audit?kind=user&name=deputy&max=3');
    expect(entries).toMatchObject([
      { user: 'admin', changes: [{ field: 'secondFactor', before: ['true'], after: [] }] },
      { changes: [{ field: 'recoveryCodesLeft', before: ['10'], after: ['9'] }] },
      { user: 'deputy', changes: [{ field: 'secondFactor', after: ['true'] }] },
    ]);
  });

  it('is beyond a token with limits', async () => {
    const expires = now() + 3600;
    const [{ token }] = (await world.author.post('tokens', { name: 'Short', expires })).tokens;
    const limited = new Person(world.url, 'author', token);
    expect(await limited.refusal('POST', 'second-factor', confirmed)).toContain('403');
  });
});
