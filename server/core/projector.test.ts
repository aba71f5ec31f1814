import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { sharedServer } from '../testing/test-server.ts';
import { Projector } from './projector.ts';

const world = sharedServer();
const tables = () => world.app.database.tables;

/** As another process, or this one after a restart, would. */
const projectElsewhere = () => new Projector(() => world.app).catchUp();

async function commentsLogged(review: number) {
  const items = await tables().activity.find({ topic: `reviews/${review}`, type: 'comment' });
  return items.sort((one, other) => one.id - other.id);
}

const textsOf = (items) => items.map(({ description }) => description);

// As if the process had died right after each comment.
beforeEach(() => void vi.spyOn(world.app.projector, 'catchUp').mockResolvedValue());
afterEach(() => vi.restoreAllMocks());

describe("a comment's projections", () => {
  it('are written once, in order and with its own time, by whichever process comes first', async () => {
    const [first, second] = [await world.newReview(), await world.newReview()];
    for (const body of ['One', 'Two', 'Three']) {
      for (const { id } of [first, second]) await world.reviewer.comment(id, body);
    }
    expect(await commentsLogged(first.id)).toEqual([]);
    // As in an old backup, whose events have expired.
    await tables().events.delete({});
    const [oldest] = await tables().unprojected.find({}, { sort: { due: 1 } });
    await tables().unprojected.update({ id: oldest.id }, { $set: { at: new Date(86_400_000) } });

    await Promise.all([projectElsewhere(), projectElsewhere()]);
    for (const { id } of [first, second]) {
      expect(textsOf(await commentsLogged(id))).toEqual(['One', 'Two', 'Three']);
      const inbox = await tables().inbox.find({
        'item.details.review': id,
        'item.type': 'comment',
      });
      expect(inbox.map(({ user }) => user)).toEqual(['author', 'author', 'author']);
    }
    expect((await commentsLogged(first.id))[0]).toMatchObject({ time: 86_400, user: 'reviewer' });
    expect(await tables().unprojected.count({})).toBe(0);
  });

  it('are taken over by whatever hides the review, and are hidden with it', async () => {
    const { id, depot } = await world.newReview();
    await world.author.comment(id, 'zzhidden');
    const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
    await world.admin.post('projects', {
      name: 'Secret',
      private: true,
      members: ['author'],
      branches,
    });

    const found = async (person) => (await person.get('search?q=zzhidden')).results.length;
    const logged = async (person) => textsOf((await person.get('activity')).activity);
    expect([await found(world.author), await found(world.reviewer)]).toEqual([1, 0]);
    expect(await logged(world.author)).toContain('zzhidden');
    expect(await logged(world.reviewer)).not.toContain('zzhidden');
  });

  it('never bring back text that was edited or erased meanwhile', async () => {
    const { id } = await world.newReview();
    const edited = await world.reviewer.comment(id, 'zzbefore');
    await world.reviewer.post(`comments/${edited.id}/edit`, { body: 'zzafter' });
    const erased = await world.reviewer.comment(id, 'zzerased');
    await world.reviewer.call('DELETE', `comments/${erased.id}`);
    await projectElsewhere();

    const found = async (word) => (await world.author.get(`search?q=${word}`)).results.length;
    expect(await Promise.all(['zzbefore', 'zzafter', 'zzerased'].map(found))).toEqual([0, 1, 0]);
    expect(textsOf(await commentsLogged(id))).toEqual(['zzbefore', 'zzafter', '']);
  });

  it('hold up nothing else if they fail, and are tried again', async () => {
    const { id } = await world.newReview();
    const { projections } = world.app;
    onTestFinished(() => void Object.assign(world.app, { projections }));
    const failing = {
      'comment.added'(_tx, { comment }) {
        if (comment.body === 'Bad') throw new Error('A fault');
      },
    };
    world.app.projections = [...projections, failing];
    for (const body of ['Bad', 'Good']) await world.reviewer.comment(id, body);
    await projectElsewhere();
    await world.reviewer.vote(id);
    expect(textsOf(await commentsLogged(id))).toEqual(['Good']);

    world.app.projections = projections;
    const logged = () => projectElsewhere().then(async () => textsOf(await commentsLogged(id)));
    await expect.poll(logged).toEqual(['Good', 'Bad']);
  });
});
