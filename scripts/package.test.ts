import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../server/core/package.ts';
import { PASSWORD, Person } from '../server/testing/person.ts';
import { scratchFolder } from '../server/testing/scratch.ts';
import { WaggleProcess } from '../server/testing/waggle-process.ts';

/** Unpacks the tarball beside links to its declared dependencies, and to nothing else. */
function installPacked() {
  const folder = scratchFolder();
  execFileSync('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder], {
    cwd: packageRoot,
  });
  execFileSync('tar', ['-xzf', readdirSync(folder)[0]], { cwd: folder });

  const { dependencies, bin } = JSON.parse(
    readFileSync(join(folder, 'package', 'package.json'), 'utf8'),
  );
  for (const name of Object.keys(dependencies)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(packageRoot, 'node_modules', name), link);
  }
  return join(folder, 'package', bin.waggle);
}

describe('the packed package', () => {
  it('serves the web app, and takes a review from push to commit', async () => {
    const args = ['serve', '--port', '0', '--data', scratchFolder()];
    const server = new WaggleProcess(args, { WAGGLE_ADMIN_PASSWORD: PASSWORD }, installPacked());
    onTestFinished(() => server.stop());
    const admin = new Person((await server.link()).origin, 'admin');

    const [script] = /\/assets\/[\w-]+\.js/.exec((await admin.send('GET', '/')).text);
    expect((await admin.send('GET', script)).status).toBe(200);
    expect((await admin.send('GET', script, undefined, { 'If-Match': '"other"' })).status).toBe(
      412,
    );

    const tree = await admin.clone(await admin.addDepot('app'));
    const id = await tree.propose('Work', { 'a.txt': 'a\n' });
    expect((await admin.move(id, 'approved:commit')).status).toBe(200);
  });
});
