import { readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { Mongoose } from 'mongoose';
import { describe, expect, it, onTestFinished } from 'vitest';
import { mongooseSchemaOf } from '../../../../models/db/mongoose-schema.ts';
import { schemas } from '../../../../models/db/schemas/index.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { packageVersion } from '../../../core/package.ts';
import { join } from '../../../testing/editing.ts';
import { Person } from '../../../testing/person.ts';
import { readAs, recordSample } from '../../../testing/release-sample.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { newDatabaseUrl, startTestServer } from '../../../testing/test-server.ts';
import { WaggleProcess } from '../../../testing/waggle-process.ts';
import { examine } from '../doctor/index.ts';

const folder = joinPath(import.meta.dirname, 'releases');
const releases = () => readdirSync(folder).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);

/** An upgrade may save a review again, which can give more people their turn. */
function orMore(key, value) {
  if (key === 'turns' && Array.isArray(value)) return expect.arrayContaining(value);
  if (key !== 'revision' || typeof value !== 'number') return value;
  return expect.toSatisfy((revision) => revision >= value);
}

describe('a backup of each release', () => {
  it('is kept', async () => {
    const isDue = process.env.RECORD_RELEASE && !releases().includes(packageVersion);
    if (isDue) await recordSample(joinPath(folder, packageVersion));
    expect(releases()).toContain(packageVersion);
  });

  it.each(releases())('opens whole, and takes new work: %s', async (release) => {
    const base = joinPath(folder, release);
    const { token, unsaved, replies } = JSON.parse(readFileSync(`${base}.json`), orMore);
    const [data, mongo_url] = [scratchFolder(), newDatabaseUrl()];
    const restore = ['restore', `${base}.tar.gz`, '--data', data, '--mongo-url', mongo_url];
    expect(await WaggleProcess.run(restore)).toMatchObject({ code: 0 });
    const { app, url, stop } = await startTestServer({ mongo_url }, data);
    onTestFinished(stop);

    const { tasks } = app.database.tables;
    const upgrading = { type: { $in: ['project.hold', 'turns.check'] } };
    await expect.poll(() => tasks.count(upgrading)).toBe(0);

    // A row that fails validation could be read, but never saved again.
    for (const [name, declared] of Object.entries(schemas)) {
      const Model = new Mongoose().model(name, mongooseSchemaOf(declared));
      for (const row of await app.database.tables[name].find({})) await new Model(row).validate();
    }

    // A later release may add to a reply.
    for (const { user, path, ...reply } of replies) {
      expect(await readAs(new Person(url, user), path), `${path} as ${user}`).toMatchObject(reply);
    }
    const author = new Person(url, 'author', token);
    expect((await join(author, unsaved.id)).read(unsaved.key)).toBe(unsaved.text);
    const review = await (await author.clone('open')).propose('Later', { 'later.txt': 'x\n' });
    expect((await new Person(url, 'admin').move(review, 'approved:commit')).status).toBe(200);
    for await (const { subject, problems } of examine(contextFor(app, SYSTEM))) {
      if (subject !== 'Disk') expect(problems, subject).toEqual([]);
    }
  });
});
