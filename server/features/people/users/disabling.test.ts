import { describe, expect, it, onTestFinished } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { BrowserSession } from '../../../testing/browser-session.ts';
import { edit } from '../../../testing/editing.ts';
import { PASSWORD } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { setDisabled } from './disabling.ts';

const world = sharedServer();

describe('disabling an account', () => {
  it('ends its sessions, tokens and sockets at once, and enabling revives none', async () => {
    const { depot } = await world.newDepot();
    const byPassword = await world.admin.addUser('leaver');
    const browser = await new BrowserSession(world.url).logIn('leaver');
    const byToken = await browser.withToken();
    const tree = await byToken.clone(depot);
    const sockets = [
      await byPassword.connect(),
      await byToken.connect(),
      await browser.connect({ extraHeaders: browser.headers }),
    ];
    const bystander = await world.author.connect();
    onTestFinished(() => bystander.socket.close());
    const file = `//${depot}/main/README.md`;
    const edits = [await edit(byPassword, file), await edit(byToken, file)];

    const { users } = await world.admin.post('users/leaver/disable');
    expect(users[0].disabled).toBe(true);
    await expect.poll(() => sockets.filter(({ socket }) => socket.connected)).toEqual([]);
    await expect.poll(() => edits.map(({ typist }) => typist.closeCodes[0])).toEqual([4401, 4401]);
    expect((await bystander.subscribe('reviews')).ok).toBe(true);

    const disabled = '401 The account leaver is disabled.';
    const login = { username: 'leaver', password: PASSWORD };
    expect(await byPassword.refusal('GET', 'reviews')).toBe(disabled);
    expect(await world.visitor.refusal('POST', 'session', login)).toBe(disabled);
    await expect(byPassword.connect()).rejects.toThrow('is disabled');
    await expect(tree.propose('Too late', { 'a.txt': 'a' })).rejects.toThrow(
      'Authentication failed',
    );

    await world.admin.post('users/leaver/enable');
    expect((await byPassword.get('tokens')).tokens).toEqual([]);
    for (const ended of [browser, byToken])
      expect(await ended.refusal('GET', 'session')).toContain('401');
    expect(
      (await world.admin.get('audit?kind=user&name=leaver&user=admin&max=2')).entries,
    ).toMatchObject([
      { user: 'admin', changes: [{ field: 'disabled', before: ['true'] }] },
      { user: 'admin', changes: [{ field: 'disabled', after: ['true'] }] },
    ]);
  });

  it("is refused for one's own, one's betters and the last super user", async () => {
    const deputy = await world.admin.addUser('deputy', 'admin');
    expect(await deputy.refusal('POST', 'users/admin/disable')).toContain('403');
    expect(await world.admin.refusal('POST', 'users/admin/disable')).toContain('your own account');

    await world.admin.addUser('spare', 'super');
    await world.admin.post('users/spare/disable');
    const stepDown = await world.admin.refusal('PATCH', 'users/admin', { role: 'user' });
    expect(stepDown).toContain('the only super user');
    await expect(setDisabled(contextFor(world.app, SYSTEM), 'admin', true)).rejects.toThrow(
      'the only super user',
    );
  });

  it('leaves a service account no way to a new token', async () => {
    await world.admin.post('serviceaccounts', { User: 'runner' });
    await world.admin.post('users/runner/disable');
    expect(
      await world.admin.refusal('POST', 'serviceaccounts/runner/tokens', { name: 'CI' }),
    ).toContain('is disabled');
  });
});
