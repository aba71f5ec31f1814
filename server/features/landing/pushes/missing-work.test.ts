import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();
const TEXT = numbered(12);
const review = (id) => world.author.review(id);
const idsIn = (stderr) => [...stderr.matchAll(/:\d+\/reviews\/(\d+)/g)].map(([, id]) => Number(id));

async function applySuggestion(id, path, rightLine, text) {
  const { depot } = await review(id);
  const body = `\`\`\`suggestion\n${text}\n\`\`\``;
  const comment = await world.reviewer.comment(id, body, {
    file: `//${depot}/main/${path}`,
    rightLine,
  });
  await world.author.post(`reviews/${id}/suggestions/apply`, { comments: [comment.id] });
}

/** A review of `a`, whose version 2 is a suggestion on line 6 that the author's clone lacks. */
async function suggested() {
  const { depot, tree } = await world.newDepot();
  const id = await tree.propose('Add a', { a: TEXT });
  await applySuggestion(id, 'a', 6, 'suggested');
  return { depot, tree, id, ref: `refs/reviews/${id}` };
}

/** Runs the commands of a refusal, as someone who pastes them does. */
function paste(tree, stderr) {
  const commands = [...stderr.matchAll(/^remote: {3}(git .*\S)/gm)].map(([, line]) => line);
  const env = { PATH: process.env.PATH, EMAIL: 'author@example.com', GIT_COMMITTER_NAME: 'A' };
  return promisify(execFile)('sh', ['-ec', commands.join('\n')], { cwd: tree.folder, env });
}

async function moveMain(depot) {
  const other = await world.reviewer.clone(depot);
  await other.commit('Meanwhile', { other: 'x\n' });
  await other.git('push');
}

describe('a push that lacks an applied suggestion', () => {
  it('is refused, with commands that bring it in', async () => {
    const { tree, id, ref } = await suggested();
    await tree.amend('Add a', { b: 'b\n' });
    const { ok, stderr } = await tree.push('refs/for/main');
    expect([ok, (await review(id)).versions.length]).toEqual([false, 2]);
    expect(stderr).toContain(`lacks the work of version 2 (made in Waggle) of review ${id}`);

    await paste(tree, stderr);
    expect((await tree.push(ref)).stderr).toContain('Version 3');
    expect(await tree.git('show', 'HEAD:a')).toContain('suggested');
    expect((await review(id)).description).toBe('Add a');
  });

  it('is refused though it edits the same line, or an update came between, until it says to replace', async () => {
    const { depot, tree, id, ref } = await suggested();
    await moveMain(depot);
    await world.author.post(`reviews/${id}/rebase`);
    await tree.amend('Add a', { a: TEXT.replace('line 6', 'mine') });
    expect((await tree.push(ref)).ok).toBe(false);
    expect((await tree.push(ref, '-o', 'replace')).ok).toBe(true);
    await tree.amend('Add a', { b: 'b\n' });
    expect((await tree.push(ref)).ok).toBe(true);
  });

  it('is refused from an older clone, though a newer one has pushed it', async () => {
    const { tree, ref } = await suggested();
    const old = await tree.git('rev-parse', 'HEAD');
    await tree.git('pull', '--ff-only', 'origin', `${ref}/2`);
    await tree.propose('More', { b: 'b\n' });
    await tree.git('reset', '--hard', old);
    await tree.commit('Other', { c: 'c\n' });
    expect((await tree.push(ref)).stderr).toContain('lacks the work of version 2');
  });

  it.each(['replacewithchange', 'appendchange'])('is refused through %s too', async (call) => {
    const { tree, id } = await suggested();
    await tree.amend('Add a', { a: TEXT.replace('line 12', 'own') });
    const { change: changeId } = await tree.push('refs/shelve/main');
    expect(await world.author.refusal('POST', `reviews/${id}/${call}`, { changeId })).toContain(
      'lacks the work',
    );
  });

  it('makes no version of a review that follows its branch', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Add a', { a: TEXT });
    await tree.push('refs/heads/topic');
    const [{ id }] = (
      await world.author.post(`depots/${depot}/reviews`, { base: 'main', head: 'topic' })
    ).reviews;
    await applySuggestion(id, 'a', 6, 'suggested');
    await tree.commit('More', { b: 'b\n' });
    expect((await tree.push('refs/heads/topic')).stderr).toContain(
      'got no new version. This lacks',
    );
    expect((await review(id)).versions).toHaveLength(2);
  });
});

describe('a push that has an applied suggestion', () => {
  it('passes after a rebase, even with its line reworked', async () => {
    const { depot, tree, ref } = await suggested();
    await moveMain(depot);
    await tree.git('pull', '--ff-only', 'origin', `${ref}/2`);
    await tree.git('pull', '--rebase', 'origin', 'main');
    await tree.commit('Rework', { a: TEXT.replace('line 6', 'reworked') });
    expect((await tree.push(ref)).stderr).toContain('Version 3');
  });

  it('passes when its commit is refined and reworded', async () => {
    const { tree, ref } = await suggested();
    await tree.git('pull', '--ff-only', 'origin', `${ref}/2`);
    const authored = Number(await tree.git('log', '-1', '--format=%at'));
    await expect.poll(() => Date.now() / 1000).toBeGreaterThan(authored + 1);
    await tree.amend('Refine', { a: TEXT.replace('line 6', 'refined') });
    expect((await tree.push(ref)).stderr).toContain('Version 3');
  });

  it('credits its suggester though it is folded into another commit', async () => {
    const { tree, id, ref } = await suggested();
    await tree.amend('Add a', { a: TEXT.replace('line 6', 'suggested') });
    await tree.push(ref);
    await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('log', '-1', '--format=%B', 'origin/main')).toBe(
      'Add a\n\nCo-authored-by: Test Reviewer <reviewer@example.com>',
    );
  });

  it('passes when squashed, with the next line edited and the suggestion superseded', async () => {
    const { tree, id, ref } = await suggested();
    await applySuggestion(id, 'a', 6, 'better');
    await tree.amend('Add a', { a: TEXT.replace('line 6\nline 7', 'better\nmine') });
    expect((await tree.push(ref)).stderr).toContain('Version 4');
  });
});

describe("a push that lacks a colleague's amend", () => {
  it('is refused, with commands that bring it in', async () => {
    const { depot, tree } = await world.newDepot();
    const id = await tree.propose('Add a', { a: TEXT });
    const colleague = await world.reviewer.clone(depot);
    await colleague.git('pull', 'origin', `refs/reviews/${id}/1`);
    await colleague.amend('Add a', { a: TEXT.replace('line 2\n', 'helped\n') });
    expect((await colleague.push(`refs/reviews/${id}`)).ok).toBe(true);

    await tree.amend('Add a', { a: TEXT.replace('line 12', 'own') });
    const { stderr } = await tree.push(`refs/reviews/${id}`);
    expect(stderr).toContain('version 2 (by reviewer)');
    await paste(tree, stderr);
    expect((await tree.push(`refs/reviews/${id}`)).ok).toBe(true);
    expect(await tree.git('show', 'HEAD:a')).toMatch(/helped.*own/s);
  });
});

describe('a push of an earlier version', () => {
  it('needs the option to replace', async () => {
    const { tree, id } = await world.newReview();
    await tree.propose('More', { b: 'b\n' });
    await tree.git('reset', '--hard', 'HEAD~');
    expect((await tree.push('refs/for/main')).stderr).toContain(
      `This is version 1 of review ${id}`,
    );
    expect((await tree.push('refs/for/main', '-o', 'replace')).stderr).toContain('Version 3');
  });
});

describe('a suggestion in the middle of a stack', () => {
  it('is brought in by the advice, and stays in its review through a rebase', async () => {
    const { depot, tree } = await world.newDepot();
    for (const name of ['a', 'b', 'c']) await tree.commit(`Add ${name}`, { [name]: TEXT });
    const ids = idsIn((await tree.push('refs/for/main', '-o', 'stack')).stderr);
    await applySuggestion(ids[1], 'b', 6, 'suggested');
    await moveMain(depot);
    await tree.git('pull', '--rebase', 'origin', 'main');

    const refused = await tree.push('refs/for/main');
    expect(refused.ok).toBe(false);
    await paste(tree, refused.stderr);
    expect(await tree.git('branch', '--show-current')).toBe('main');
    expect(idsIn((await tree.push('refs/for/main')).stderr)).toEqual(ids);
    const { versions } = await review(ids[1]);
    expect(await tree.git('show', `${versions.at(-1).commit}:b`)).toContain('suggested');
    expect(versions.at(-1)).toMatchObject({ rebased: true, complexity: { files_modified: 1 } });
  });
});
