import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../testing/scratch.ts';
import { downloadUrl } from './download-mongod.ts';
import { findMongod, oldestMajorFor } from './find-mongod.ts';

function folderWith(name, script, folder = scratchFolder()) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return folder;
}

const mongodOf = (version, folder) => folderWith('mongod', `echo "db version v${version}"`, folder);

/** Serves an archive laid out like MongoDB's, and a checksum beside it. */
async function downloadSite(checksum) {
  const root = scratchFolder();
  mongodOf('8.0.1', join(root, 'mongodb-build', 'bin'));
  const archive = execFileSync('tar', ['-czf', '-', '-C', root, 'mongodb-build']);
  const published = `${checksum ?? createHash('sha256').update(archive).digest('hex')}  mongodb.tgz\n`;
  const server = createServer((request, response) =>
    response.end(request.url.endsWith('.sha256') ? published : archive),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}/mongodb.tgz`;
}

const search = (more) => ({
  named: undefined,
  path: '',
  cache: scratchFolder(),
  download: null,
  oldest: 6,
  report() {},
  ...more,
});

describe('mongod', () => {
  it('is the one named, else the one on the PATH', async () => {
    const [named, path] = [join(mongodOf('8.0.1'), 'mongod'), mongodOf('7.0.1')];
    expect(await findMongod(search({ named, path }))).toBe(named);
    expect(await findMongod(search({ path }))).toBe(join(path, 'mongod'));
    await expect(findMongod(search({ named: '/no/mongod', path }))).rejects.toThrow(
      'WAGGLE_MONGOD names',
    );
  });

  it('is downloaded once where the PATH has only an old one and conda fails', async () => {
    const path = folderWith('conda', 'exit 1', mongodOf('4.4.0'));
    const first = search({ path, download: await downloadSite() });
    const found = await findMongod(first);
    expect(found).toBe(join(first.cache, 'mongodb-8.0', 'bin', 'mongod'));
    expect(await findMongod({ ...first, download: null })).toBe(found);
  });

  it('on the PATH is passed over if a later one wrote the data', async () => {
    const files = scratchFolder();
    expect(await oldestMajorFor(files)).toBe(6);
    writeFileSync(
      join(files, 'WiredTiger.turtle'),
      'WiredTiger version\nmajor=11,minor=3,patch=0\n',
    );
    const oldest = await oldestMajorFor(files);
    const attempt = search({ oldest, path: mongodOf('7.0.1'), download: await downloadSite() });
    expect(await findMongod(attempt)).toBe(join(attempt.cache, 'mongodb-8.0', 'bin', 'mongod'));
  });

  it('is not downloaded for a processor that cannot run it', async () => {
    const attempt = search({ lacksAvx: true, download: await downloadSite() });
    await expect(findMongod(attempt)).rejects.toThrow('needs a processor with AVX');
    expect(existsSync(join(attempt.cache, 'mongodb-8.0'))).toBe(false);
  });

  it('is not unpacked if its checksum is wrong', async () => {
    const attempt = search({ download: await downloadSite('0'.repeat(64)) });
    await expect(findMongod(attempt)).rejects.toThrow('its checksum is wrong');
    expect(existsSync(join(attempt.cache, 'mongodb-8.0', 'bin'))).toBe(false);
  });

  it('that cannot be had is a sentence about what to install', async () => {
    await expect(findMongod(search())).rejects.toThrow('install MongoDB 8.0 or micromamba');
  });

  it.each([
    ['linux', 'x64', 'ID=debian\nVERSION_ID="12"', 'linux/mongodb-linux-x86_64-debian12-'],
    ['linux', 'arm64', 'ID=ubuntu\nVERSION_ID="24.04"', 'linux/mongodb-linux-aarch64-ubuntu2404-'],
    ['linux', 'x64', 'ID="rocky"\nID_LIKE="rhel centos"\nVERSION_ID="9.4"', 'x86_64-rhel93-'],
    ['darwin', 'arm64', '', 'osx/mongodb-macos-arm64-'],
  ])('has a download for %s on %s', (platform, arch, release, name) => {
    expect(downloadUrl({ platform, arch, release })).toContain(name);
  });
});
