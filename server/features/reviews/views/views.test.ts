import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

describe('saved views', () => {
  const save = (who, name) =>
    who.send('POST', 'views', { name, search: 'is=draft', tab: 'opened' });

  it('have names that differ, and a limit, for each user apart', async () => {
    for (let n = 1; n < 12; n++) await save(world.author, `View ${n}`);
    expect((await save(world.author, 'VIEW 1')).text).toContain('already have a view');
    expect((await save(world.reviewer, 'View 1')).status).toBe(200);
    expect((await save(world.author, 'View 12')).status).toBe(200);
    expect((await save(world.author, 'View 13')).text).toContain('at most 12 views');
  });

  it("are out of everyone else's reach", async () => {
    const { view } = await world.admin.post('views', { name: 'Mine', search: '', tab: 'closed' });
    await world.reviewer.send('DELETE', `views/${view.id}`);
    const { subscribe } = await world.admin.connect();
    expect((await subscribe('views:admin')).snapshot).toEqual({ views: [view] });
  });
});
