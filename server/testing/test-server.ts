import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { holdsInstallation } from '../core/installation.ts';
import { loadSettings } from '../core/settings/load-settings.ts';
import { startServer } from '../main.ts';
import { emptyDatabaseUrl, newDatabaseUrl } from './databases.ts';
import { PASSWORD, Person } from './person.ts';
import { scratchFolder } from './scratch.ts';
import { seedDepot } from './seed-depot.ts';

export { newDatabaseUrl };

/** The browser tests cover the web app. Here only what the server adds to a page matters. */
const blankClient = async () => ({
  assets: (_request, _response, next) => next(),
  template: async () => '<html><body></body></html>',
});

/** A server in this process. `config` is the content of its `waggle.json`. */
export async function startTestServer(config = {}, data = scratchFolder()) {
  const mongo_url = config.mongo_url ?? emptyDatabaseUrl();
  const isFresh = !holdsInstallation(data);
  const defaults = { port: 0, mongo_url, admin_password: PASSWORD };
  writeFileSync(join(data, 'waggle.json'), JSON.stringify({ ...defaults, ...config }));
  const server = await startServer(loadSettings({ data }, {}), {
    client: blankClient,
    report() {},
  });
  // Most tests also look as a visitor. A restart on the same data keeps what was chosen since.
  const { installation, users } = server.app.database.tables;
  if (isFresh && (await users.count({}))) {
    await installation.update({}, { $set: { requireLogin: false } });
  }
  return { ...server, admin: new Person(server.url, 'admin'), visitor: new Person(server.url) };
}

/** Replaces a running server's `waggle.json`, and has it reloaded. */
export async function reconfigure({ app, admin }, config: object) {
  writeFileSync(join(app.settings.data, 'waggle.json'), JSON.stringify(config));
  await admin.post('settings/reload');
}

/** A server for the tests of one file, with an author and a reviewer. */
export function sharedServer(config = {}) {
  let depots = 0;
  const world = {
    /** A fresh depot, and the author's clone of it. */
    async newDepot(files?: Record<string, string | Buffer>) {
      const depot = `depot${++depots}`;
      return { depot, tree: await seedDepot(world, world.author, depot, files) };
    },
    /** A review, in a fresh depot, that changes line 2 of `file.txt`. */
    async newReview() {
      const { depot, tree } = await world.newDepot({ 'file.txt': 'one\ntwo\nthree\n' });
      const id = await tree.propose('Shout two', { 'file.txt': 'one\nTWO\nthree\n' });
      return { depot, tree, id, file: `//${depot}/main/file.txt` };
    },
    /** A project of the author's, whose branch `main` is all of a fresh depot. */
    async newProject(settings = {}, branch = {}) {
      const { depot, tree } = await world.newDepot({ 'file.txt': 'one\ntwo\nthree\n' });
      const branches = [{ name: 'Main', paths: `//${depot}/main/...`, ...branch }];
      const project = { name: `Team ${depot}`, members: ['author'], branches, ...settings };
      const [{ id }] = (await world.admin.post('projects', project)).projects;
      return { depot, tree, project: id };
    },
  };
  beforeAll(async () => {
    const server = await startTestServer(config);
    const author = await server.admin.addUser('author');
    const reviewer = await server.admin.addUser('reviewer');
    Object.assign(world, server, { author, reviewer });
  });
  afterAll(() => world.stop?.());
  return world;
}
