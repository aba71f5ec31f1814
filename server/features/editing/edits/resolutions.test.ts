import { chmod, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { conflictsIn, resolution } from '../../../../models/rules/editing/conflict-markers.ts';
import { snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { rewriteText } from '../../../../models/rules/editing/rewrites.ts';
import { join } from '../../../testing/editing.ts';
import { storeLarge } from '../../../testing/large-files.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();
const TEXT = numbered(20);
const withLines = (lines, text = TEXT) =>
  Object.entries(lines).reduce((all, [at, line]) => all.replace(`line ${at}\n`, `${line}\n`), text);
const file = (lines) => ({ 'a.txt': withLines(lines) });

async function resolving(person, path, body = {}) {
  const [opened] = (await person.post(path, body)).edits;
  const { id } = opened;
  const typist = await join(person, id);
  const current = async () => (await person.get(`edits/${id}`)).edits[0];
  return {
    ...opened,
    typist,
    current,
    /** Settles every conflict for one side, as the editor's buttons do. */
    async keep(side) {
      const { files, base, resolution: state } = await current();
      for (const { key } of files) {
        await expect.poll(() => typist.read(key)).not.toBe('');
        const changes = conflictsIn(typist.read(key)).flatMap((one) => resolution(one, side));
        rewriteText(typist.doc.getText(key), changes);
      }
      for (const { paths } of state.choices) {
        await person.send('PUT', `edits/${id}/choice`, { base, path: paths[0], side });
      }
    },
    save: () =>
      person.send('POST', `edits/${id}/save`, {
        action: 'shelve',
        snapshot: snapshotOf(typist.doc),
      }),
  };
}

/** A review by the author, and a branch that the reviewer has moved since. */
async function diverged(base, change, meanwhile) {
  const { depot, tree } = await world.newDepot(base);
  const other = await world.reviewer.clone(depot);
  const id = await tree.propose('Mine', await change(tree, depot));
  async function advance(files) {
    const head = await other.commit('Meanwhile', files);
    await other.push('refs/heads/main');
    return head;
  }
  const head = await advance(await meanwhile(other, depot));
  const open = (person = world.reviewer) => resolving(person, `reviews/${id}/resolve-update`);
  return { depot, tree, other, id, head, advance, open };
}

const conflicting = () =>
  diverged(
    file({}),
    () => file({ 2: 'mine' }),
    () => file({ 2: 'theirs' }),
  );

async function fetchHead(tree, id) {
  const { versions } = await world.author.review(id);
  await tree.git('fetch', 'origin', `+refs/reviews/${id}/${versions.length}:refs/saved`, 'main');
  return 'refs/saved';
}

const listing = (tree, commit) => tree.git('ls-tree', '-r', commit);

describe('a conflict in an update', () => {
  it('is resolved together, and gives the tree that Git gives', async () => {
    const latin = (text) => iconv.encode(`${text}très déjà été à côté\n`, 'latin1');
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const texts = (word) => ({
      'crlf.txt': crlf(withLines({ 5: word })),
      'latin.txt': latin(withLines({ 5: `${word} é` }, numbered(9))),
      'bom.txt': `\uFEFF${word}\nend\n`,
      'wide.txt': `${word}\n`,
    });
    const { tree, id, head, open } = await diverged(
      {
        ...texts('base'),
        'old.sh': numbered(30),
        'clean.txt': TEXT,
        '.gitattributes': 'wide.txt conflict-marker-size=12\n',
      },
      async ({ folder }) => {
        await chmod(joinPath(folder, 'old.sh'), 0o755);
        const script = withLines({ 3: 'mine' }, numbered(30));
        return {
          ...texts('mine'),
          'old.sh': script,
          'both.txt': 'mine\n',
          'clean.txt': withLines({ 1: 'mine' }),
        };
      },
      () => ({
        ...texts('theirs'),
        'old.sh': null,
        'new.sh': withLines({ 3: 'theirs', 25: 'also' }, numbered(30)),
        'both.txt': 'theirs\n',
        'clean.txt': withLines({ 19: 'theirs' }),
      }),
    );
    await world.admin.move(id, 'approved');
    const [first, second] = [await open(), await open(world.author)];
    expect(second.id).toBe(first.id);
    expect(first.files.map(({ path }) => path).sort()).toEqual([
      'bom.txt',
      'both.txt',
      'crlf.txt',
      'latin.txt',
      'new.sh',
      'wide.txt',
    ]);
    const { key } = first.files.find(({ path }) => path === 'both.txt');
    expect(first.typist.read(key)).toBe(
      '<<<<<<< Already there\ntheirs\n=======\nmine\n>>>>>>> Incoming\n',
    );
    expect((await first.save()).text).toContain('still has conflict markers');
    const removal = await world.author.send(
      'DELETE',
      `edits/${first.id}/files?key=${encodeURIComponent(key)}`,
    );
    expect(removal.text).toContain('has a conflict, so it stays');

    await first.keep('theirs');
    first.typist.replace(key, 'mine', '=======\nmine');
    expect((await first.save()).text).toContain('both.txt still has conflict markers');
    first.typist.replace(key, '=======\n', '');
    expect((await first.save()).json.data).toMatchObject({ review: id, version: 2 });

    const saved = await fetchHead(tree, id);
    const origin = (commit) => tree.git('log', '-1', '--format=%an %ae %at %s', commit);
    expect(await origin(saved)).toBe(await origin('HEAD'));
    expect(await tree.git('log', '-1', '--format=%P %cn%n%b', saved)).toBe(
      `${head} Test Reviewer\nCo-authored-by: Test Reviewer <reviewer@example.com>`,
    );
    await tree.git('merge', '-X', 'ours', head);
    expect(await listing(tree, saved)).toBe(await listing(tree, 'HEAD'));
    const review = await world.author.review(id);
    expect(review).toMatchObject({ state: 'needsReview', upVotes: [] });
    expect(review.versions[1]).toMatchObject({ user: 'reviewer', difference: 1, base: head });
  });

  it.each(['ours', 'theirs'])('that is not in a text takes the side chosen: %s', async (side) => {
    const binary = (word) => Buffer.from(`\0${word}`);
    const both = (word) => ({
      'image.bin': binary(word),
      'unmerged.txt': `${word}\n`,
    });
    const [moved, split] = [numbered(30, 'moved'), numbered(30, 'split')];
    const { tree, id, head, open } = await diverged(
      {
        ...both('base'),
        '.gitattributes': 'unmerged.txt -merge\n',
        gone: TEXT,
        dropped: 'x\n',
        moved,
        split,
        kind: 'x\n',
      },
      async ({ folder }, depot) => {
        await writeFile(joinPath(folder, 'mode'), 'same\n', { mode: 0o755 });
        return {
          ...both('mine'),
          'large.psd': await storeLarge(world.author, depot, 'mine'),
          gone: withLines({ 1: 'mine' }),
          dropped: null,
          moved: null,
          'moved-mine': moved,
          split: null,
          'split-mine': split.replace('split 1\n', 'mine\n'),
          kind: 'mine\n',
          place: 'a file\n',
        };
      },
      async ({ folder }, depot) => {
        await rm(joinPath(folder, 'kind'));
        await symlink('gone', joinPath(folder, 'kind'));
        return {
          ...both('theirs'),
          'large.psd': await storeLarge(world.author, depot, 'theirs'),
          gone: null,
          dropped: 'theirs\n',
          moved: null,
          'moved-theirs': moved,
          split: null,
          'split-theirs': split.replace('split 1\n', 'theirs\n'),
          mode: 'same\n',
          'place/inner': 'in a folder\n',
        };
      },
    );
    const edit = await open();
    expect(edit.files).toEqual([]);
    expect(edit.resolution.choices).toHaveLength(10);
    expect((await edit.save()).text).toContain('Choose a side for');
    expect(
      (await world.author.send('POST', `edits/${edit.id}/files`, { path: 'gone' })).status,
    ).toBe(409);
    await edit.keep(side);
    if (side === 'ours') {
      expect((await edit.save()).text).toContain('changes nothing');
      await world.author.post(`edits/${edit.id}/files`, { path: 'note' });
    }
    expect((await edit.save()).status).toBe(200);
    const saved = await fetchHead(tree, id);
    const differing = await tree.git('diff', '--name-only', side === 'ours' ? head : 'HEAD', saved);
    expect(differing).toBe(side === 'ours' ? 'note' : '');
  });

  it('asks where a file goes that was added to a renamed folder, and refuses a split one', async () => {
    const [one, two] = [numbered(9, 'one'), numbered(9, 'two')];
    const scene = (second) =>
      diverged(
        { 'old/one': one, 'old/two': two },
        () => ({ 'old/added': 'new\n' }),
        () => ({ 'old/one': null, 'old/two': null, 'new/one': one, [second]: two }),
      );
    const { tree, id, open } = await scene('new/two');
    const edit = await open();
    expect(edit.resolution.choices).toMatchObject([
      { ours: [{ path: 'new/added' }], theirs: [{ path: 'old/added' }] },
    ]);
    await edit.keep('ours');
    await edit.save();
    const names = await tree.git('ls-tree', '-r', '--name-only', await fetchHead(tree, id));
    expect(names).toBe('new/added\nnew/one\nnew/two');

    const split = await scene('other/two');
    const refusal = await world.author.send('POST', `reviews/${split.id}/resolve-update`);
    expect(refusal.text).toMatch(/cannot show the conflict in old.*git rebase/);
  });

  it('takes in a version that came meanwhile, and stops again where that conflicts', async () => {
    const { tree, id, head, advance, open } = await conflicting();
    const edit = await open();
    await edit.keep('both');
    await tree.amend('Mine, reworded', { ...file({ 2: 'mine again', 10: 'more' }), extra: 'x\n' });
    await tree.push(`refs/reviews/${id}`);
    await advance({ later: 'x\n' });

    expect((await edit.save()).text).toContain(
      'A version that came meanwhile conflicts too, in a.txt',
    );
    await edit.keep('theirs');
    expect((await edit.save()).json.data.version).toBe(3);
    const saved = await fetchHead(tree, id);
    expect(await tree.git('log', '-1', '--format=%P %s', saved)).toBe(`${head} Mine, reworded`);
    expect(await tree.git('diff', '--name-only', 'HEAD', saved)).toBe('');
    await expect.poll(async () => (await world.author.review(id)).drift?.count).toBe(0);
  });

  it('is refused once the review was rebased, and its edit is not joined again', async () => {
    const { tree, id, advance, open } = await conflicting();
    const edit = await open();
    await edit.keep('both');
    await tree.git('pull', '--rebase', '-X', 'theirs');
    await tree.push(`refs/reviews/${id}`);
    expect((await edit.save()).text).toContain('was rebased meanwhile');
    expect((await world.author.send('POST', `reviews/${id}/resolve-update`)).text).toContain(
      'has no conflict',
    );

    await advance(file({ 2: 'third' }));
    const untouched = (await world.author.post(`reviews/${id}/resolve-update`)).edits[0];
    expect(untouched.id).not.toBe(edit.id);
    await advance(file({ 2: 'fourth' }));
    const refreshed = await open();
    expect(refreshed.id).toBe(untouched.id);
    expect(refreshed.typist.read(refreshed.files[0].key)).toContain('fourth');
  });

  it('is resolved commit by commit where commits are kept, as by git rebase', async () => {
    const { depot, tree, id, head, open } = await conflicting();
    await tree.commit('Clean', { 'b.txt': 'b\n' });
    await tree.commit('Again', file({ 2: 'mine again' }));
    await tree.push(`refs/reviews/${id}`);
    await world.admin.send('PUT', `depots/${depot}/rules`, {
      rules: [{ branch: 'main', strategy: 'rebase' }],
    });
    const edit = await open(world.author);
    expect(edit.resolution.step).toEqual({ number: 1, count: 3, title: 'Mine' });
    await edit.keep('both');
    expect((await edit.save()).text).toContain('Again');
    expect((await edit.current()).resolution.step.number).toBe(3);
    await edit.keep('theirs');
    expect((await edit.save()).status).toBe(200);

    const saved = await fetchHead(tree, id);
    await tree.attempt('rebase', head);
    for (const line of ['theirs\nmine', 'mine again']) {
      await writeFile(joinPath(tree.folder, 'a.txt'), withLines({ 2: line }));
      await tree.git('add', '--all');
      await tree.attempt('-c', 'core.editor=true', 'rebase', '--continue');
    }
    const history = (tip) => tree.git('log', '--format=%T %an %at %B', `${head}..${tip}`);
    expect(await history(saved)).toBe(await history('HEAD'));
  });

  it('brings the reviews above along, and is resolved onto a parent too', async () => {
    const { tree, id, open } = await conflicting();
    await tree.commit('Middle', { 'b.txt': 'b\n' });
    await tree.commit('Top', file({ 2: 'top' }));
    await tree.push('refs/for/main', '-o', 'stack');
    const { reviews } = world.app.database.tables;
    const middle = (await reviews.findOne({ 'parent.id': id })).id;
    const top = (await reviews.findOne({ 'parent.id': middle })).id;
    const headOf = async (review) => (await world.author.review(review)).versions.at(-1);

    const edit = await open();
    await edit.keep('both');
    await edit.save();
    expect((await headOf(middle)).base).toBe((await headOf(id)).commit);
    const last = await resolving(world.author, `reviews/${top}/resolve-update`);
    await last.keep('theirs');
    await last.save();
    expect((await headOf(top)).base).toBe((await headOf(middle)).commit);
    expect((await reviews.findOne({ id: top })).parent).toEqual({ id: middle, status: 'open' });

    // The author's clone lacks the reviewer's resolution.
    await tree.git('reset', '--hard', 'HEAD~2');
    await tree.amend('Reworded', { 'c.txt': 'c\n' });
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain('lacks the work of version 2');
  });

  it('is as private as its review', async () => {
    const { depot, id, open } = await conflicting();
    const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
    await world.admin.post('projects', {
      name: `Hush ${depot}`,
      private: true,
      members: ['author'],
      branches,
    });
    const edit = await open(world.author);
    expect((await world.reviewer.send('POST', `reviews/${id}/resolve-update`)).status).toBe(404);
    expect((await world.reviewer.send('GET', `edits/${edit.id}`)).status).toBe(404);
  });
});

describe('a conflict in a copy', () => {
  async function released() {
    const { depot, tree } = await world.newDepot(file({}));
    await tree.push('refs/heads/clean');
    await tree.commit('Release', file({ 2: 'release' }));
    await tree.push('refs/heads/release');
    await tree.git('reset', '--hard', 'HEAD^');
    const fix = await tree.commit('Fix', { ...file({ 2: 'fix', 15: 'fix' }), 'new.txt': 'x\n' });
    await tree.push('refs/heads/main');
    const [{ id }] = (await world.author.get(`changes?path=//${depot}/main`)).changes;
    return { tree, fix, path: `changes/${id}` };
  }

  it('does not stop the other branches, and ends as git cherry-pick does', async () => {
    const { tree, fix, path } = await released();
    const act = 'cherry-pick';
    const { copies } = await world.reviewer.post(`${path}/copies`, {
      act,
      branches: ['release', 'clean', 'main', 'none'],
    });
    expect(copies).toMatchObject([
      { branch: 'release', review: null, conflicts: { files: ['a.txt'] } },
      { branch: 'clean', review: expect.any(Number) },
      { branch: 'main', refusal: expect.stringContaining('already has everything') },
      { branch: 'none', refusal: expect.stringMatching(/^The depot \S+ has no branch none/) },
    ]);

    const edit = await resolving(world.reviewer, `${path}/resolve-copy`, {
      act,
      branch: 'release',
    });
    await edit.keep('theirs');
    const { review } = (await edit.save()).json.data;
    expect(await world.author.review(review)).toMatchObject({
      author: 'reviewer',
      branch: 'release',
      description: expect.stringMatching(
        /^Fix\n\nCherry-picked .*\n\nCo-authored-by: .*<author@example.com>$/,
      ),
    });
    await tree.git('switch', '--detach', 'origin/release');
    await tree.git('cherry-pick', '-X', 'theirs', fix);
    expect(await listing(tree, await fetchHead(tree, review))).toBe(await listing(tree, 'HEAD'));
  });

  it('ends as git revert does', async () => {
    const { tree, fix, path } = await released();
    await tree.commit('On top', file({ 2: 'later', 15: 'fix' }));
    await tree.push('refs/heads/main');
    const edit = await resolving(world.author, `${path}/resolve-copy`, {
      act: 'revert',
      branch: 'main',
    });
    await edit.keep('ours');
    const { review } = (await edit.save()).json.data;
    await tree.git('revert', '--no-edit', '-X', 'ours', fix);
    expect(await readFile(joinPath(tree.folder, 'a.txt'), 'utf8')).toBe(withLines({ 2: 'later' }));
    expect(await listing(tree, await fetchHead(tree, review))).toBe(await listing(tree, 'HEAD'));
  });
});
