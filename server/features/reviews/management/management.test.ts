import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

beforeAll(async () => {
  world.lead = await world.admin.addUser('lead');
  await world.admin.post('groups', { name: 'QA', users: ['reviewer', 'lead'] });
});

async function turnsOn(id) {
  const { turns } = await world.author.review(id);
  return turns.map(({ user, reason }) => `${user} ${reason}`);
}

async function filesOf(id) {
  const { files } = await world.author.get(`reviews/${id}/files`);
  return files.map(({ depotFile }) => depotFile.split('/').at(-1));
}

async function shelve(tree, message, files) {
  await tree.git('checkout', '--detach', 'origin/main');
  await tree.commit(message, files);
  return tree.push('refs/shelve/main');
}

describe('reviewers', () => {
  it('join, make themselves required, mute and leave', async () => {
    const { id } = await world.newReview();
    await world.reviewer.post(`reviews/${id}/join`);
    const flags = { required: true, notificationsDisabled: true };
    const { reviews } = await world.reviewer.call('PATCH', `reviews/${id}/participation`, flags);
    expect(reviews[0].participantsData.reviewer).toEqual(flags);
    expect((await world.lead.move(id, 'approved')).text).toContain('an up vote from reviewer');

    await world.reviewer.call('DELETE', `reviews/${id}/leave`);
    const { activity } = await world.author.get(`reviews/${id}/activity`);
    expect(activity.map(({ action }) => action).reverse()).toEqual([
      'requested',
      'joined',
      'made their vote required on',
      'disabled notifications on',
      'left',
    ]);
  });

  it('never include the author, and an edit keeps whoever joined meanwhile', async () => {
    const { id } = await world.newReview();
    const path = `reviews/${id}/participants`;
    expect(await world.author.refusal('POST', path, { participants: ['author'] })).toEqual({
      participants: 'The author of a review cannot be its reviewer.',
    });
    await world.lead.post(`reviews/${id}/join`);
    const edit = { participants: ['reviewer'], previous: [] };
    const { reviews } = await world.author.call('PUT', path, edit);
    expect(reviews[0].participants).toEqual(['author', 'lead', 'reviewer']);
  });

  it('come from new mentions, but not from code or from a mention that was there', async () => {
    const { tree } = await world.newDepot();
    const id = await tree.propose('Ask @*reviewer, not `@lead`', { 'a.txt': 'a\n' });
    expect((await world.author.review(id)).participantsData).toEqual({
      author: [],
      reviewer: { required: true },
    });
    await world.reviewer.call('DELETE', `reviews/${id}/leave`);
    const description = 'Ask @*reviewer and (@@!qa).';
    await world.author.call('PUT', `reviews/${id}/description`, { description });
    await world.author.comment(id, 'Also @Lead, and @nobody');
    expect((await world.author.review(id)).participantsData).toEqual({
      author: [],
      'swarm-group-qa': { required: '1' },
      lead: [],
    });
  });
});

describe('a review', () => {
  it('refuses a description that was written over an older one', async () => {
    const { id } = await world.newReview();
    const path = `reviews/${id}/description`;
    await world.admin.call('PUT', path, { description: 'First', previous: 'Shout two' });
    const late = { description: 'Second', previous: 'Shout two' };
    expect(await world.author.refusal('PUT', path, late)).toMatch(/^409/);
  });

  it("drops a new author's vote", async () => {
    const { id } = await world.newReview();
    await world.reviewer.vote(id);
    const { reviews } = await world.author.call('PUT', `reviews/${id}/author`, {
      author: 'reviewer',
    });
    expect(reviews).toMatchObject([{ author: 'reviewer', upVotes: [] }]);
  });

  it('takes a change beside its files, or in their place, once', async () => {
    const { id, tree } = await world.newReview();
    const first = await shelve(tree, 'More', { 'more.txt': 'more\n' });
    await world.author.post(`reviews/${id}/appendchange`, { changeId: first.change });
    expect(await filesOf(id)).toEqual(['file.txt', 'more.txt']);

    const second = await shelve(tree, 'Other', { 'other.txt': 'other\n' });
    const path = `reviews/${id}/replacewithchange`;
    await world.author.post(path, { changeId: second.change });
    expect(await filesOf(id)).toEqual(['other.txt']);
    expect(
      (await world.author.refusal('POST', path, { changeId: first.change })).changeId,
    ).toContain(`already in review ${id}`);
  });

  it('is made and updated by keywords, on a shelve and on a commit', async () => {
    const { tree } = await world.newDepot();
    expect((await shelve(tree, 'Not yet #review #wip', { 'a.txt': 'a\n' })).review).toBeNaN();
    const { review: id } = await shelve(tree, 'Now #review', { 'b.txt': 'b\n' });
    await shelve(tree, `More #append-${id}`, { 'c.txt': 'c\n' });
    expect(await filesOf(id)).toEqual(['b.txt', 'c.txt']);

    await tree.amend(`Landed #review-${id}`);
    await tree.push('refs/heads/main');
    await expect.poll(async () => (await world.author.review(id)).pending).toBe(false);
  });

  it('is obliterated with its versions, comments, edits and activity', async () => {
    const { id, tree, file } = await world.newReview();
    const comment = await world.reviewer.comment(id, 'To be forgotten');
    const [edit] = (await world.author.post('edits', { path: file, review: id })).edits;
    const reader = await world.reviewer.connect();
    onTestFinished(() => reader.socket.close());
    await reader.subscribe(`review:${id}`);

    await world.admin.call('DELETE', `reviews/${id}`);
    await expect.poll(() => reader.evictions).toMatchObject([{ code: 404 }]);
    for (const path of [`reviews/${id}`, `comments/${comment.id}`, `edits/${edit.id}`]) {
      expect(await world.admin.refusal('GET', path)).toMatch(/^404/);
    }
    expect(await tree.remoteHead(`refs/reviews/${id}/1`)).toBe('');
    expect(JSON.stringify(await world.admin.get('activity'))).not.toContain('To be forgotten');
  });
});

describe('the turn', () => {
  it('passes between author and reviewers, live, and ends with the review', async () => {
    const { id } = await world.newReview();
    const window = await world.reviewer.connect();
    onTestFinished(() => window.socket.close());
    await window.subscribe('turns:reviewer');

    await world.author.post(`reviews/${id}/participants`, { participants: ['reviewer'] });
    expect(await turnsOn(id)).toEqual(['reviewer asked']);
    const question = await world.reviewer.comment(id, 'Why?');
    expect(await turnsOn(id)).toEqual(['author commented']);
    await world.author.post(`comments/${question.id}`, { body: 'Because.' });
    expect(await turnsOn(id)).toEqual(['reviewer replied']);
    await world.reviewer.move(id, 'approved');
    expect(await turnsOn(id)).toEqual(['author approved']);
    await world.author.call('PATCH', `reviews/${id}/turns`, { add: ['lead'], remove: ['author'] });
    expect(await turnsOn(id)).toEqual(['lead byHand']);
    await world.author.move(id, 'approved:commit');
    expect(await turnsOn(id)).toEqual([]);

    const passes = () => window.ofType('turn.passed').map(({ data }) => data.isYours);
    await expect.poll(passes).toEqual([true, false, true, false]);
  });

  it('returns to those whose votes a new version outdates', async () => {
    const { id, tree } = await world.newReview();
    await world.reviewer.vote(id, 'down');
    await tree.amend('Only reworded');
    await tree.push(`refs/reviews/${id}`);
    expect(await turnsOn(id)).toEqual(['author votedDown']);
    await tree.amend('Fixed', { 'file.txt': 'fixed\n' });
    await tree.push(`refs/reviews/${id}`);
    expect(await turnsOn(id)).toEqual(['reviewer askedAgain']);
  });

  it('cannot be given to someone who may not see the review', async () => {
    const { tree } = await world.newProject({ private: true });
    const id = await tree.propose('Quiet', { 'a.txt': 'a\n' });
    const edit = { add: ['admin', 'lead'] };
    expect(await world.author.refusal('PATCH', `reviews/${id}/turns`, edit)).toEqual({
      add: 'lead may not see this review.',
    });
  });

  it('is nobody’s on a draft, which stays off the dashboards of its reviewers', async () => {
    const { tree } = await world.newDepot();
    await tree.commit('Rough', { 'a.txt': 'a\n' });
    const { review: id } = await tree.push('refs/for/main', '-o', 'draft', '-o', 'reviewer=lead');
    const isOnDashboard = async () =>
      (await world.lead.get('reviews/dashboard')).reviews.some((review) => review.id === id);
    expect([await turnsOn(id), await isOnDashboard()]).toEqual([[], false]);
    expect((await world.lead.move(id, 'approved')).text).toContain('it is a draft');

    await world.author.call('PUT', `reviews/${id}/draft`, { draft: false });
    expect([await turnsOn(id), await isOnDashboard()]).toEqual([['lead asked'], true]);
  });
});

describe('a handover', () => {
  it("gives a leaver's reviews, turns and ownerships to someone else", async () => {
    const leaver = await world.admin.addUser('leaver');
    const { project, depot, tree } = await world.newProject({ owners: ['leaver'] });
    await world.admin.post('groups', { name: 'Theirs', owners: ['leaver'] });
    const theirs = { name: 'Theirs', owners: ['leaver'], url: 'https://ci.example.com/' };
    const [workflow] = (await leaver.post('workflows', theirs)).workflows;
    const [test] = (await leaver.post('testdefinitions', theirs)).testdefinitions;
    const own = await (await leaver.clone(depot)).propose('Own', { 'own.txt': 'own\n' });
    const asked = await tree.propose('For @*leaver', { 'a.txt': 'a\n' });

    const counts = await world.admin.post('users/leaver/handover', { to: 'lead' });
    expect(counts).toEqual({ reviews: 2, projects: 1, groups: 1, workflows: 1, tests: 1 });
    const handed = [{ owners: ['lead'] }];
    expect((await world.lead.get(`workflows/${workflow.id}`)).workflows).toMatchObject(handed);
    expect((await world.lead.get(`testdefinitions/${test.id}`)).testdefinitions).toMatchObject(
      handed,
    );
    expect((await world.lead.review(own)).author).toBe('lead');
    expect((await world.lead.review(asked)).participantsData).toEqual({
      author: [],
      lead: { required: true },
    });
    expect(await turnsOn(asked)).toEqual(['lead handedOver']);
    expect((await world.lead.get(`projects/${project}`)).projects[0].owners).toEqual(['lead']);
  });
});
