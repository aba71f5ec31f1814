import { beforeAll, describe, expect, it } from 'vitest';
import { unindexed } from '../../../../../models/db/unindexed.ts';
import { MAX_GRAMS } from '../../../../../models/rules/reviews/review-keys.ts';
import { newReview } from '../../../../../models/rules/reviews/reviews.ts';
import { storeReviews } from '../../../../testing/stored-reviews.ts';
import { sharedServer } from '../../../../testing/test-server.ts';

const world = sharedServer();

const SIZE = 2500;
const FIRST = 1000;
const PASTED_LOG = Array.from({ length: MAX_GRAMS }, (_, n) => `q${n.toString(36)}`).join(' ');

/** The first three are the rare ones. The older a review, the later its update. */
function oldReview(_, n) {
  const complexity = { files_modified: 1, lines_added: 1, lines_edited: 0, lines_deleted: 0 };
  const author = n === 0 ? 'rare' : 'busy';
  const version = { change: 9000 + n, user: author, time: 1, pending: true, complexity };
  const description = ['Retry UPLOADS', `${PASTED_LOG} reupload`][n] ?? 'Fix a thing';
  const basics = { id: FIRST + n, depot: 'old', branch: 'main', author, description };
  const state = n === 2 ? 'needsReview' : 'archived';
  return { ...newReview(basics, version), state, updated: SIZE - n };
}

/** A list, and the most reviews that one of its queries read. */
async function list(query) {
  const { native } = world.app.database;
  await native.command({ profile: 2 });
  const { reviews, ...rest } = await world.visitor.get(`reviews?max=2&${query}`);
  await native.command({ profile: 0 });
  const profile = native.collection('system.profile');
  const reads = await profile.find({ ns: `${native.databaseName}.reviews` }).toArray();
  await profile.drop();
  const read = Math.max(...reads.map(({ docsExamined }) => docsExamined));
  return { places: reviews.map(({ id }) => id - FIRST), read, ...rest };
}

describe('a long list', () => {
  beforeAll(() => storeReviews(world.app.database.tables, Array.from({ length: SIZE }, oldReview)));

  it.each([
    ['tab=closed', [SIZE - 1, SIZE - 2], { totalCount: SIZE - 1 }],
    ['tab=opened&author=busy', [2], { totalCount: 1 }],
    ['depot=old&author=rare', [0], { totalCount: 1 }],
    ['author=busy&resultOrder=updated', [1, 2], { totalCount: 5, countCapped: true }],
    ['keywords=pload', [1, 0], { totalCount: 2 }],
    ['keywords=pload&resultOrder=updated', [0, 1], { totalCount: 2 }],
    ['keywords=thing+try', [], { totalCount: 0 }],
    ['keywords=thing&resultOrder=updated', [2, 3], { totalCount: 5, countCapped: true }],
    ['keywords=ix', [SIZE - 1, SIZE - 2], { totalCount: 5, countCapped: true }],
    ['keywords=9007', [7], { totalCount: 1 }],
    ['change=9007', [7], { totalCount: 1 }],
  ])('reads few reviews for %s', async (query, places, size) => {
    const found = await list(`${query}&maxCount=5`);
    expect(found).toMatchObject({ places, ...size });
    expect(found.read).toBeLessThan(20);
  });

  it('stops a capped count where few of the reviews that it reads match', async () => {
    const byUpdate = 'reviews?author=busy&keywordsFields=updated&maxCount=5&keywords=';
    expect(await world.visitor.get(`${byUpdate}1`)).toMatchObject({
      totalCount: 1,
      countCapped: true,
    });
    expect(await world.visitor.get(`${byUpdate}100`)).not.toHaveProperty('countCapped');
  });

  it('is counted to its end, unless a cap is asked for', async () => {
    expect((await world.visitor.get('reviews?author=busy')).totalCount).toBe(SIZE - 1);
  });
});

describe("a review's keys", () => {
  it('follow it, as its count does, and are told to nobody', async () => {
    const { id, depot } = await world.newReview();
    const counts = async (query) =>
      (await world.visitor.get(`reviews?depot=${depot}&${query}`)).totalCount;
    await world.reviewer.comment(id, 'Hm');
    await world.author.call('PUT', `reviews/${id}/description`, { description: 'Whisper' });
    await world.admin.post(`reviews/${id}/transition`, { transition: 'archived' });

    expect([await counts('tab=opened'), await counts('tab=closed')]).toEqual([0, 1]);
    expect([await counts('keywords=shout'), await counts('keywords=hisp')]).toEqual([0, 1]);
    const { events, reviews } = world.app.database.tables;
    const told = [await events.find({}), await world.author.get(`reviews/${id}`)];
    expect(JSON.stringify(told)).not.toMatch(/facets|grams/);
    await expect(async () =>
      reviews.update({ id }, { $set: { state: 'approved' } }),
    ).rejects.toThrow('whole row');

    await world.admin.call('DELETE', `reviews/${id}`);
    expect(await counts('tab=closed')).toBe(0);
  });
});

describe('a query that no index serves', () => {
  it('fails in tests, unless it is marked as meant', async () => {
    const { users } = world.app.database.tables;
    const query = { fullName: { $ne: '' } };
    await expect(users.find(query)).rejects.toThrow(/notablescan/);
    expect(await users.find(unindexed(query))).toHaveLength(3);
  });
});
