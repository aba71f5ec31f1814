import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { RunStatus } from '../../../../../models/contracts/automation/test-runs.ts';
import {
  KeywordField,
  StateFilter,
} from '../../../../../models/contracts/reviews/review-filters.ts';
import { ReviewState } from '../../../../../models/contracts/reviews/reviews.ts';
import { Database } from '../../../../../models/db/database.ts';
import { addListKeys } from '../../../../../models/db/migrations/list-keys.ts';
import { makeGramsPlain } from '../../../../../models/db/migrations/plain-grams.ts';
import { matchesReview, REVIEW_ORDERS } from '../../../../../models/rules/reviews/review-filter.ts';
import { newReview, withParticipant } from '../../../../../models/rules/reviews/reviews.ts';
import { withVote } from '../../../../../models/rules/reviews/votes.ts';
import { systemActor } from '../../../../access/directory.ts';
import { storeReviews } from '../../../../testing/stored-reviews.ts';
import { newDatabaseUrl, sharedServer } from '../../../../testing/test-server.ts';
import { summarizeReview } from '../present.ts';

const user = fc.constantFrom('admin', 'ann', 'Ann.B', 'bob');
const reviewer = fc.oneof(user, fc.constant('swarm-group-qa'));
const path = fc.constantFrom('a', 'a/b', 'a/b/c.ts', 'ab', 'big/', 'big/x', '$facets');
const depot = fc.constantFrom('jam', 'toast');
const branch = fc.constantFrom('main', 'fix/a');
const label = fc.constantFrom('bug', 'Bug', 'ÉTÉ', 'été', '$facets', 'a b');
const word = fc.constantFrom(
  ...['fix', 'FIX', 'a.c', 'abc', '.*', '(', '[id]', '\\', '\\d', '$ne', '^', 'a|b', 'c++', '-'],
  ...[
    'É',
    'é',
    'ΟΔΟΣ',
    'οδος',
    'İ',
    'ß',
    '🐝',
    '0',
    '1',
    '12',
    '#12',
    '1003',
    'ann',
    'appr',
    'pass',
    'fail',
  ],
);
const words = (maxLength) => fc.array(word, { maxLength }).map((list) => list.join(' '));
const some = (item) => fc.array(item, { minLength: 1, maxLength: 2 });

const run = fc.constantFrom(...RunStatus.options).map((status) => ({ status, scope: [] }));

const reviewParts = fc.record({
  basics: fc.record({ depot, branch, author: user, description: words(8) }),
  rest: fc.record({
    state: fc.constantFrom(...ReviewState.options),
    pending: fc.boolean(),
    labels: fc.option(fc.array(label, { maxLength: 2 }), { nil: undefined }),
    draft: fc.boolean(),
    paths: fc.option(fc.array(path, { maxLength: 2 }), { nil: undefined }),
    testRuns: fc.array(run, { maxLength: 2 }),
    updated: fc.constantFrom(12, 100_000, 100_001, 200_000),
  }),
  votes: fc.array(fc.tuple(reviewer, fc.constantFrom('up', 'down', 'clear')), { maxLength: 3 }),
});

function reviewFrom({ basics, rest, votes }, index) {
  const complexity = { files_modified: 1, lines_added: 1, lines_edited: 0, lines_deleted: 0 };
  const version = { change: 1000 + index, user: basics.author, time: 1, pending: true, complexity };
  const created = newReview({ ...basics, id: index + 1 }, version);
  const voted = votes.reduce(
    (review, [voter, vote]) => withVote(withParticipant(review, voter), voter, vote),
    created,
  );
  return { ...voted, ...rest };
}

const criterion = fc.oneof(
  fc.record({ tab: fc.constantFrom('opened', 'closed') }),
  fc.record({ state: some(fc.constantFrom(...StateFilter.options)) }),
  fc.record({ author: some(user) }),
  fc.record({ label: some(label) }),
  fc.record({ participants: some(reviewer) }),
  fc.record({ is: some(fc.constantFrom('draft', 'ready')) }),
  fc.record({ tests: some(fc.constantFrom('pass', 'fail', 'running')) }),
  fc.record({ path: some(path) }),
  fc.record({ authorparticipants: some(user) }),
  fc.record({ depot, branch }, { requiredKeys: [] }),
  fc.record({ hasVoted: fc.constantFrom('up', 'down', 'none') }),
  fc.record({ keywords: fc.oneof(words(2), fc.constant('a\0')) }),
  fc.record({ keywords: word }),
  fc.record({
    keywords: fc.constantFrom('0', '1', '12', 'ann', 'appr', '1003'),
    keywordsFields: some(fc.constantFrom(...KeywordField.options)),
  }),
);

function search(query) {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    [value ?? []].flat().map((item) => [key, String(item)]),
  );
  return `reviews?${new URLSearchParams(pairs)}`;
}

const idsOf = (reviews) => reviews.map(({ id }) => id);

describe('a filtered list of reviews', () => {
  const reviews = fc.sample(reviewParts, { seed: 2026, numRuns: 60 }).map(reviewFrom);
  const summaries = [];
  const viewer = { id: 'admin', groupsOf: (id) => (id === 'admin' ? ['qa'] : []) };
  const mongo_url = newDatabaseUrl();
  const world = sharedServer({ mongo_url });

  beforeAll(async () => {
    const database = await Database.connect(mongo_url);
    await storeReviews(database.tables, reviews);
    await database.close();
    await world.admin.post('groups', { name: 'qa', users: ['admin'] });
    const actor = await systemActor(world.app);
    summaries.push(...reviews.map((review) => summarizeReview({ actor }, review)));
  });

  it('holds just what the rule matches, in the order of the rule', async () => {
    const order = fc.constantFrom('created', 'updated');
    await fc.assert(
      fc.asyncProperty(some(criterion), order, async (parts, resultOrder) => {
        const criteria = Object.assign({}, ...parts);
        const expected = summaries
          .filter((review) => matchesReview(review, criteria, viewer))
          .sort(REVIEW_ORDERS[resultOrder]);
        const reply = await world.admin.get(search({ ...criteria, resultOrder, max: 100 }));
        expect(idsOf(reply.reviews)).toEqual(idsOf(expected));
        expect(reply.totalCount).toBe(expected.length);
      }),
      { seed: 2026, numRuns: 200 },
    );
  });

  it.each(['.*', 'a.c', '[id]', '\\d', 'a|b'])('takes the keyword %s as text', async (keywords) => {
    const expected = reviews.filter(({ description }) => description.includes(keywords));
    const reply = await world.visitor.get(search({ keywords, max: 100 }));
    expect(expected).not.toEqual([]);
    expect(idsOf(reply.reviews)).toEqual(idsOf(expected).reverse());
  });

  it.each([true, false])('pages through equal times (afterSorted: %s)', async (sendsTime) => {
    const seen = [];
    let page = await world.visitor.get('reviews?resultOrder=updated&max=7');
    while (page.lastSeen) {
      seen.push(...page.reviews);
      const next = { after: page.lastSeen, afterSorted: sendsTime ? page.lastSorted : null };
      page = await world.visitor.get(search({ resultOrder: 'updated', max: 7, ...next }));
    }
    expect(idsOf(seen)).toEqual(idsOf(summaries.toSorted(REVIEW_ORDERS.updated)));
  });

  it('gives the day before afterUpdated, and where that day starts', async () => {
    const reply = await world.visitor.get('reviews?afterUpdated=100001');
    const expected = reviews.filter(({ updated }) => updated === 100_000);
    expect(idsOf(reply.reviews)).toEqual(idsOf(expected).reverse());
    expect(reply.afterUpdated).toBe(100_001 - 86_400);
  });

  it.each([
    ['state=lost', 400, 'state'],
    ['keywords[$ne]=x', 400, 'keywords'],
    [`keywords=${'x'.repeat(201)}`, 400, '200'],
    ['afterUpdated=5&after=3', 400, 'afterUpdated'],
    ['hasVoted=up', 401, 'Log in'],
    ['myComments=true', 401, 'Log in'],
  ])('refuses a bad filter, and says why (%#)', async (query, status, reason) => {
    const reply = await world.visitor.send('GET', `reviews?${query}`);
    expect(reply).toMatchObject({ status, text: expect.stringContaining(reason) });
  });
});

describe('a list of pushed reviews', () => {
  const world = sharedServer();
  const found = async (query, who = world.reviewer) =>
    idsOf((await who.get(search(query))).reviews);

  it('keeps the reviews that the caller commented on, with myComments', async () => {
    const { id } = await world.newReview();
    await world.reviewer.comment(id, 'Hm');
    expect(await found({ myComments: true })).toEqual([id]);
    expect(await found({ myComments: true }, world.admin)).toEqual([]);
  });

  it('has a review that waits for a group among those of its members', async () => {
    const { id, depot } = await world.newReview();
    await world.admin.post('groups', { name: 'qa', users: ['reviewer', 'author'] });
    await world.author.post(`reviews/${id}/participants`, { participants: ['swarm-group-qa'] });
    expect(await found({ depot, participants: 'reviewer' })).toEqual([id]);
    expect(await found({ depot, participants: 'ReViewer', author: 'AUTHOR' })).toEqual([id]);
    expect(await found({ depot, participants: ['admin', 'author'] })).toEqual([]);
  });

  it('follows the paths of the latest version, under both names of a rename', async () => {
    const { tree, depot } = await world.newDepot({ 'file.txt': 'one\n' });
    const id = await tree.propose('One', { 'src/app/a.ts': 'a\n' });
    expect(await found({ depot, path: 'src/app' })).toEqual([id]);
    await tree.git('rm', '-r', 'src');
    await tree.git('mv', 'file.txt', 'moved.txt');
    await tree.git('commit', '-m', 'Move');
    await tree.push(`refs/reviews/${id}`);
    expect(await found({ depot, path: 'src' })).toEqual([]);
    expect(await found({ depot, path: 'file.txt' })).toEqual([id]);
    expect(await found({ depot, path: 'moved.txt' })).toEqual([id]);
  });

  it('finds a review of an earlier release by its plain words, path, tests and being a draft', async () => {
    const { id, depot } = await world.newReview();
    const { native } = world.app.database;
    await native.collection('reviews').updateOne(
      { id },
      {
        $set: { draft: true, testRuns: [{ status: 'fail', scope: [] }], facets: ['all'] },
        $unset: { paths: '' },
      },
    );
    await native
      .collection('reviews')
      .updateOne({ id }, { $set: { description: 'Sélection', grams: ['SÉLE'] } });
    await makeGramsPlain(native);
    expect(await found({ keywords: 'selection' })).toEqual([id]);
    await addListKeys(native);
    expect(await found({ is: 'draft', tests: 'fail' })).toEqual([id]);
    await expect.poll(() => found({ depot, path: 'file.txt' }), { timeout: 10_000 }).toEqual([id]);
  });
});
