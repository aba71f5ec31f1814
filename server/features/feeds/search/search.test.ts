import { describe, expect, it } from 'vitest';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';
import { DEPTH } from './look-up.ts';

const world = sharedServer();

function search(who, q: string, more = {}) {
  return who.get(`search?${new URLSearchParams({ q, ...more })}`);
}

async function found(who, q: string) {
  return (await search(who, q)).results.map(({ kind, id }) => `${kind} ${id}`);
}

async function entries(filter = {}) {
  await world.app.projector.catchUp();
  return world.app.database.tables.searchEntries.find(unindexed(filter), {
    sort: { kind: 1, id: 1 },
  });
}

function describeReview(id: number, description: string) {
  return world.author.call('PUT', `reviews/${id}/description`, { description });
}

describe('search', () => {
  it('finds each kind, with its address', async () => {
    const { depot, tree } = await world.newDepot({ 'src/my Zebra#1.ts': 'a\n', 'zebra/b': 'b\n' });
    const id = await tree.propose('Paint stripes\n\nOn each zebra', { 'new.txt': 'c\n' });
    const comment = await world.reviewer.comment(id, 'Call feedZebra() first');
    await world.admin.addUser('zebrakeeper');
    await world.admin.post('projects', { name: 'Zebras', members: ['author'] });
    await world.admin.post('groups', { name: 'Zebra fans', id: 'fans', users: ['author'] });

    expect((await search(world.visitor, 'ZÉBR')).results).toMatchObject([
      { kind: 'project', url: '/projects/zebras', title: 'Zebras' },
      { kind: 'user', url: '/users/zebrakeeper' },
      { kind: 'group', url: '/groups/fans', title: 'Zebra fans' },
      { kind: 'review', url: `/reviews/${id}`, title: 'Paint stripes', detail: 'On each zebra' },
      { kind: 'file', url: `/files/${depot}/main/src/my%20Zebra%231.ts` },
      { kind: 'comment', url: `/reviews/${id}#comments,c${comment.id}`, user: 'reviewer' },
    ]);
    const [change] = (await world.author.review(id)).changes;
    expect((await found(world.visitor, `#${id}`))[0]).toBe(`review ${id}`);
    expect((await found(world.visitor, `${change}`))[0]).toBe(`change ${change}`);
  });

  it('takes operators and patterns as text, and names bad input', async () => {
    const { id } = await world.newReview();
    await describeReview(id, 'Mind the $where clause');
    for (const q of [
      '.*',
      '(',
      '\\',
      '\0',
      '',
      '\u0301',
      '{"$ne":null}',
      'w.ere',
      '9'.repeat(99),
    ]) {
      expect(await found(world.author, q)).toEqual([]);
    }
    expect(await found(world.author, '$where')).toEqual([`review ${id}`]);
    for (const query of ['', 'q[$ne]=a', `q=${'a'.repeat(201)}`, 'q=a&max=51']) {
      expect((await world.author.send('GET', `search?${query}`)).status).toBe(400);
    }
  });

  it('ranks files by name, and follows the default branch', async () => {
    const files = { 'a/old-yak.ts': '1', 'lib/deep/yak.ts': '2', 'yak/other.ts': '3' };
    const { depot, tree } = await world.newDepot(files);
    const file = (path: string) => `file //${depot}/main/${path}`;
    expect(await found(world.author, 'yak')).toEqual(['lib/deep/yak.ts', 'a/old-yak.ts'].map(file));
    expect(await found(world.author, 'deep/yak')).toEqual([file('lib/deep/yak.ts')]);

    await tree.git('mv', 'lib/deep/yak.ts', 'gnu.ts');
    await tree.commit('Rename', {});
    await tree.git('push', 'origin', 'HEAD:refs/heads/side');
    expect(await found(world.author, 'gnu')).toEqual([]);
    await tree.git('push', 'origin', 'HEAD:refs/heads/main');
    expect(await found(world.author, 'gnu')).toEqual([file('gnu.ts')]);

    await tree.commit('Add', { 'yak.md': '4' });
    await tree.git('push', 'origin', 'HEAD:refs/heads/main');
    expect(await found(world.author, 'yak')).toEqual(['yak.md', 'a/old-yak.ts'].map(file));
  });
});

describe('the index', () => {
  it('follows edits, and keeps nothing of what is erased', async () => {
    const { id } = await world.newReview();
    await describeReview(id, 'Aardvark');
    await describeReview(id, 'Badger');
    const edited = await world.reviewer.comment(id, 'Aardvark');
    await world.reviewer.post(`comments/${edited.id}/edit`, { body: 'Badger' });
    expect(await found(world.author, 'badger')).toEqual([`review ${id}`, `comment ${edited.id}`]);

    const secret = await world.reviewer.comment(id, 'aardvark');
    const lone = await world.reviewer.comment(id, 'aardvark');
    const answered = await world.reviewer.comment(id, 'aardvark');
    await world.author.post(`comments/${answered.id}`, { body: 'Why?' });
    expect(await entries({ terms: 'aardvark' })).toHaveLength(3);
    await world.admin.post(`comments/${secret.id}/redact`);
    for (const one of [lone, answered]) await world.reviewer.call('DELETE', `comments/${one.id}`);
    expect(await entries({ terms: 'aar' })).toEqual([]);

    await world.admin.call('DELETE', `reviews/${id}`);
    expect(await entries({ topic: `reviews/${id}` })).toEqual([]);
  });

  it('has a draft only once it is published', async () => {
    const { id } = await world.newReview();
    await world.reviewer.post(`drafts/reviews/${id}`, { body: 'Capybara' });
    expect(await found(world.reviewer, 'capybara')).toEqual([]);
    await world.reviewer.post(`drafts/reviews/${id}/publish`);
    expect(await found(world.author, 'capybara')).toHaveLength(1);
  });
});

describe('an outsider', () => {
  it('finds nothing of a private project, from when a review is in it', async () => {
    const { id, depot } = await world.newReview();
    const [change] = (await world.author.review(id)).changes;
    await describeReview(id, 'Dingo');
    await world.author.comment(id, 'Dingo');
    await world.author.post(`comments/changes/${change}`, { body: 'Dingo' });
    expect(await found(world.reviewer, 'dingo')).toHaveLength(3);

    const branches = [{ name: 'main', paths: [`//${depot}/main/...`] }];
    await world.author.post('projects', {
      name: 'Dingo',
      members: ['author'],
      private: true,
      branches,
    });
    await world.author.post(`reviews/${id}/refreshProjects`);
    await world.author.comment(id, 'Dingo again');

    expect(await found(world.author, 'dingo')).toHaveLength(5);
    for (const who of [world.reviewer, world.visitor]) {
      for (const q of ['dingo', `${id}`, `${change}`]) expect(await found(who, q)).toEqual([]);
    }
    await world.author.call('PATCH', 'projects/dingo', { members: ['author', 'reviewer'] });
    expect(await found(world.reviewer, 'dingo')).toHaveLength(5);
  });

  it('finds nothing of a depot that they may not read', async () => {
    const { depot, tree } = await world.newDepot({ 'emu.txt': 'a\n' });
    const id = await tree.propose('Emu', { 'emu.txt': 'b\n' });
    await world.author.comment(id, 'Emu');
    expect(await found(world.reviewer, 'emu')).toHaveLength(3);
    await world.admin.call('PUT', `depots/${depot}/access`, { readers: ['author'], writers: null });
    expect(await found(world.author, 'emu')).toHaveLength(3);
    for (const q of ['emu', `${id}`]) expect(await found(world.reviewer, q)).toEqual([]);
  });

  it('is refused where the site needs an account', async () => {
    const closed = await startTestServer({ security: { require_login: true } });
    const reply = await closed.visitor.send('GET', 'search?q=admin');
    await closed.stop();
    expect(reply.status).toBe(401);
  });
});

describe('a large index', () => {
  it('is read by term, in order, and only so deep', async () => {
    const { id, depot } = await world.newReview();
    const oldest = await world.author.comment(id, 'even odd rare');
    const { native, tables } = world.app.database;
    await tables.searchEntries.insertBatch(
      Array.from({ length: 3 * DEPTH }, (_, n) => ({
        kind: 'comment',
        id: 1e6 + n,
        topic: 'reviews/0',
        depot,
        projects: [],
        terms: ['all', n % 2 ? 'odd' : 'even'],
      })),
    );

    await native.command({ profile: 2 });
    await search(world.reviewer, 'all');
    expect(await search(world.reviewer, 'even odd')).toEqual({ results: [], partial: true });
    expect(await found(world.reviewer, 'even odd rare')).toEqual([`comment ${oldest.id}`]);
    await native.command({ profile: 0 });

    const ns = `${native.databaseName}.searchEntries`;
    const reads = await native.collection('system.profile').find({ ns }).toArray();
    await native.dropCollection('system.profile');
    expect(reads.length).toBeGreaterThan(10);
    for (const { command, keysExamined, docsExamined } of reads) {
      const { lsid, $db, $clusterTime, writeConcern, ...query } = command;
      const plan = JSON.stringify(
        await native.command({ explain: query, verbosity: 'queryPlanner' }),
      );
      expect(plan).toContain('IXSCAN');
      expect(plan).not.toMatch(/"stage":"(COLLSCAN|SORT)"|"sortKey"/);
      expect(Math.max(keysExamined, docsExamined)).toBeLessThanOrEqual(DEPTH + 2);
    }

    await world.admin.call('PUT', `depots/${depot}/access`, { readers: ['author'], writers: null });
    expect(await search(world.reviewer, 'even odd')).toEqual({ results: [], partial: false });
  });
});
