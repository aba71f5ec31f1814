import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { makeCertificate } from '../../../testing/services/certificate.ts';
import { startGitHost } from '../../../testing/services/upstream.ts';
import { startTestServer } from '../../../testing/test-server.ts';

it('a mirror over HTTPS fetches and lands commits, and refuses an unknown certificate', async () => {
  const [trusted, unknown] = [scratchFolder(), scratchFolder()];
  const host = await startGitHost(makeCertificate(trusted));
  const stranger = await startGitHost(makeCertificate(unknown));
  vi.stubEnv('GIT_SSL_CAINFO', join(trusted, 'certificate.pem'));
  const world = await startTestServer().finally(vi.unstubAllEnvs);
  onTestFinished(async () => {
    await world.stop();
    host.close();
    stranger.close();
  });

  const { settings, tree: upstream } = await host.addRepository();
  await world.admin.post('mirrors', { name: 'secure', ...settings });
  await expect
    .poll(async () => (await world.admin.get('depots/secure')).depots[0].status)
    .toBe('ready');
  const tree = await world.admin.clone('secure');
  const commit = await tree.commit('Over TLS', { 'new.txt': 'new\n' });
  await tree.push('refs/heads/main');
  expect(await upstream.git('ls-remote', 'origin', 'main')).toContain(commit);

  const other = { name: 'other', ...(await stranger.addRepository()).settings };
  await expect(world.admin.post('mirrors', other)).rejects.toThrow(/400 .*certificate/);
});
