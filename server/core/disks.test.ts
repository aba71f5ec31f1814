import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { MongoNetworkError } from 'mongodb';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { examine } from '../features/admin/index.ts';
import { lfsPath, objectOf, storeLarge } from '../testing/large-files.ts';
import { upload } from '../testing/person.ts';
import { startGitHost } from '../testing/services/upstream.ts';
import { reconfigure, sharedServer } from '../testing/test-server.ts';
import { contextFor, SYSTEM } from './context.ts';
import { Disks } from './disks.ts';
import { databaseSpace } from './free-space.ts';
import { Lifetime } from './lifetime.ts';
import { asUnavailable } from './outages.ts';

const world = sharedServer({ log_level: 'error' });

/** More than any disk has. */
const HUGE = 2 ** 50;
const RESERVE = 2 ** 30;

const setDisk = (disk) => reconfigure(world, { log_level: 'error', disk });
const setFree = (free) =>
  vi.spyOn(world.app.disks, 'spaces').mockResolvedValue([{ disk: 'data', free, total: HUGE }]);
const tooFull = (what) => expect.stringContaining(`disk is too full for ${what}`);

afterEach(async () => {
  vi.restoreAllMocks();
  await setDisk({});
});

describe('a disk that is filling up', () => {
  it('is reported live, and refuses nothing yet', async () => {
    const watcher = await world.admin.connect();
    onTestFinished(() => watcher.socket.close());
    await watcher.subscribe('health');
    await setDisk({ warn_bytes: HUGE });
    await world.app.heartbeat.beat();
    const status = () => watcher.ofType('queue.updated').at(-1)?.data.status;
    await expect
      .poll(() => status()?.shortage)
      .toEqual({ disk: 'data', isFull: false, below: HUGE });
    await world.author.post('attachments', upload('a.txt', 'text'));

    await setDisk({ warn_bytes: 0 });
    await world.app.heartbeat.beat();
    await expect.poll(status).not.toHaveProperty('shortage');
  });

  it("can be an outside database's", async () => {
    expect((await databaseSpace(world.app.database.native)).free).toBeGreaterThan(0);
  });
});

describe('a disk at its reserve', () => {
  it('refuses pushes and uploads by name, while reading and comments go on', async () => {
    const { depot, tree, id } = await world.newReview();
    const { author, admin } = world;
    const [kept] = (await author.post('attachments', upload('a.txt', 'text'))).attachments;
    await tree.git('push', 'origin', 'origin/main:refs/heads/old');
    const host = await startGitHost();
    onTestFinished(host.close);
    await admin.post('mirrors', { name: 'mirror', ...(await host.addRepository()).settings });
    await expect
      .poll(async () => (await admin.get('depots/mirror')).depots[0].status)
      .toBe('ready');
    await setDisk({ reserve_bytes: HUGE });

    await tree.commit('More', { 'more.txt': 'more\n' });
    expect((await tree.push('refs/for/main')).stderr).toEqual(tooFull('pushes'));
    expect(await author.refusal('POST', 'attachments', upload('b.txt', 'text'))).toMatch(
      /^507 .* too full for uploads/,
    );
    const files = [{ name: 'a.txt', attachment: kept.id }];
    const save = {
      action: 'shelve',
      description: 'Up',
      folder: `//${depot}/main`,
      base: 'x',
      files,
    };
    expect(await author.refusal('POST', 'uploads', save)).toEqual(tooFull('uploads'));
    const batch = { operation: 'upload', objects: [objectOf('large')] };
    const { json } = await author.send('POST', lfsPath(depot, 'objects/batch'), batch);
    expect(json.objects[0].error).toEqual({ code: 507, message: tooFull('Git LFS uploads') });
    await expect(storeLarge(author, depot, 'large')).rejects.toThrow(/^507/);
    const source = { name: 'copy', source: tree.folder };
    expect(await admin.refusal('POST', 'depots', source)).toEqual(tooFull('imports'));
    expect(await admin.refusal('POST', 'depots/mirror/mirror/fetch')).toEqual(
      tooFull('mirror fetches'),
    );
    const { digest } = (
      await author.send('GET', `/files/${depot}/main?background=true&format=json`)
    ).json;
    await expect
      .poll(async () => (await world.app.database.tables.archives.findOne({ digest }))?.error)
      .toEqual(tooFull('archives'));
    const { value } = await examine(contextFor(world.app, SYSTEM)).next();
    expect(value).toEqual({
      subject: 'Disk',
      problems: [expect.stringMatching(/data folder is full/)],
    });

    await world.reviewer.comment(id, 'Still here');
    await tree.git('fetch', 'origin', `refs/reviews/${id}/1`);
    await tree.git('push', 'origin', ':old');
    await setDisk({});
    expect((await tree.push('refs/for/main')).ok).toBe(true);
  });

  it.each([false, true])(
    'stops a push that reaches it halfway (guarded: %s)',
    async (isGuarded) => {
      const { depot } = await (isGuarded ? world.newProject({ private: true }) : world.newDepot());
      const tree = await world.reviewer.clone(depot);
      await tree.commit('Large', { 'large.bin': randomBytes(5 * 2 ** 20) });
      setFree(RESERVE + 2 ** 20);
      expect(await tree.push('refs/for/main')).toMatchObject({
        ok: false,
        stderr: tooFull('pushes'),
      });
      const objects = join(world.app.settings.data, 'depots', `${depot}.git`, 'objects');
      await expect
        .poll(() => readdirSync(objects).filter((name) => name.startsWith('tmp')))
        .toEqual([]);
    },
  );

  it('stops a download that reaches it halfway', async () => {
    const { disks } = world.app;
    const download = disks.whileRoomLasts(
      'imports',
      new AbortController().signal,
      async (signal) => {
        setFree(0);
        await once(signal, 'abort');
        throw new Error('Git was killed.');
      },
    );
    await expect(download).rejects.toThrow('too full for imports');
  });

  it('is named when the database stops answering', async () => {
    const disks = new Disks(
      () => ({ data: world.app.settings.data, disk: { reserve_bytes: HUGE } }),
      null,
    );
    await Lifetime.during(async (lifetime) => {
      disks.watch(lifetime, world.app.log);
      const said = () => asUnavailable(new MongoNetworkError('closed')).message;
      await expect.poll(said).toMatch(/not answering. The disk of the data folder is full/);
    });
  });
});
