import { describe, expect, it, onTestFinished } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

describe('monitoring', () => {
  it('has metrics for administrators alone', async () => {
    const { socket } = await world.author.connect();
    onTestFinished(() => socket.close());
    await world.newReview();
    const { text } = await world.admin.send('GET', '/metrics');
    expect(text).toMatch(/^waggle_sockets 1$/m);
    expect(text).toMatch(/^waggle_tasks\{state="failed"\} 0$/m);
    expect(text).toMatch(/^waggle_git_seconds_count\{command="receive-pack"\} [1-9]/m);
    expect(text).toMatch(/^waggle_delivery_delay_seconds_count [1-9]/m);
    expect((await world.author.send('GET', '/metrics')).status).toBe(403);
    expect((await world.visitor.send('GET', '/metrics')).status).toBe(401);
  });

  it("logs a request under its proxy's id, without what its path holds", async () => {
    world.app.log.level = 'info';
    const path = 'testruns/1/pass/swordfish';
    const { headers } = await world.visitor.send('GET', path, undefined, { 'X-Request-Id': 'r-1' });
    world.app.log.level = 'warn';
    expect(headers.get('x-request-id')).toBe('r-1');
    const { entries } = await world.admin.get('info/log');
    expect(entries[0].details).toContain('requestId: "r-1"');
    expect(JSON.stringify(entries)).not.toContain('swordfish');
  });
});
