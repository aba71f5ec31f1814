import { beforeAll, describe, expect, it } from 'vitest';
import { addAgent, connectMcp, withToken } from '../../testing/agent.ts';
import { join } from '../../testing/editing.ts';
import { Person } from '../../testing/person.ts';
import { sharedServer, startTestServer } from '../../testing/test-server.ts';
import { numbered } from '../../testing/work-tree.ts';

const world = sharedServer();
const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };
let bot: Person;
let mcp: Awaited<ReturnType<typeof connectMcp>>;
const use = (name, input) => mcp.use(name, input);
const attempt = (name, input) => mcp.attempt(name, input);

beforeAll(async () => {
  bot = await addAgent(world.admin, 'bot', 'Review Bot');
  mcp = await connectMcp(bot, MODERN);
});

const typesIn = ({ events }) => events.map(({ type }) => type);

describe('an agent', () => {
  it('reads a review, comments, suggests and finishes', async () => {
    const { id: review, depot } = await world.newReview();
    expect((await use('list_reviews', { depot })).reviews).toMatchObject([
      { id: review, title: { untrusted: 'Shout two' } },
    ]);
    expect(await use('get_review', { review })).toMatchObject({
      version: 1,
      notice: expect.stringContaining('data'),
    });
    expect((await use('get_diff', { review })).files).toEqual([
      {
        path: 'file.txt',
        action: 'edit',
        patch: { untrusted: '@@ -1,3 +1,3 @@\n one\n-two\n+TWO\n three' },
      },
    ]);
    expect(
      (await use('read_file', { review, path: 'file.txt', start_line: 2 })).text.untrusted,
    ).toBe('TWO\nthree');
    expect((await use('read_file', { review, path: '' })).text.untrusted).toBe('file.txt');
    expect((await use('search', { query: 'Shout' })).results).not.toEqual([]);

    const { comment } = await use('add_comment', {
      review,
      body: 'Loud',
      path: 'file.txt',
      line: 2,
    });
    await use('suggest_change', {
      review,
      path: 'file.txt',
      line: 2,
      replacement: '```',
      draft: true,
    });
    expect((await attempt('add_comment', { review, body: 'Hm', lines: 2 })).isError).toBe(true);
    await use('resolve_thread', { thread: comment });
    expect(
      await use('finish_review', { review, verdict: 'requestChanges', version: 1 }),
    ).toMatchObject({ published: 1 });
    expect((await use('list_threads', { review })).threads).toMatchObject([
      {
        path: 'file.txt',
        line: 2,
        comments: [
          { by: { id: 'bot', agent: true }, body: { untrusted: '````suggestion\n```\n````' } },
        ],
      },
    ]);
    expect((await world.author.review(review)).downVotes).toEqual(['bot']);
  });

  it('gets all of a long diff, in bounded pages', async () => {
    const { tree } = await world.newDepot();
    const review = await tree.propose('Long', {
      'a.txt': numbered(6000),
      'b.txt': `${'x'.repeat(99_999)}\n`,
    });
    const lines = [];
    for (let after = '1:0:0'; after; ) {
      const { text } = await attempt('get_diff', { review, after });
      expect(text.length).toBeLessThan(35_000);
      const page = JSON.parse(text);
      lines.push(...page.files.flatMap(({ patch }) => patch.untrusted.split('\n')));
      after = page.next;
    }
    expect(
      lines
        .slice(1, 6001)
        .map((line) => `${line.slice(1)}\n`)
        .join(''),
    ).toBe(numbered(6000));
    expect(lines.at(-1)).toContain('98000 more characters');
  });

  it('misses no event between its waits, and hears none of its own or erased ones', async () => {
    const { author, reviewer } = world;
    const { id: review } = await world.newReview();
    const { cursor } = await use('get_review', { review });
    await use('add_comment', { review, body: 'Mine' });
    expect(
      (await use('wait_for_event', { review, after: cursor, timeout_seconds: 0 })).events,
    ).toEqual([]);

    const waiting = use('wait_for_event', { review, after: cursor });
    await author.comment(review, 'First');
    const woken = await waiting;
    expect(woken.events).toMatchObject([
      { type: 'comment_added', comment: { body: { untrusted: 'First' } } },
    ]);

    await author.call('DELETE', `comments/${(await author.comment(review, 'Erased')).id}`);
    await reviewer.vote(review);
    await author.post(`reviews/${review}/chat`, { body: 'Psst' });
    await expect
      .poll(async () => typesIn(await use('wait_for_event', { after: woken.cursor })))
      .toEqual(['vote_cast', 'chat_message']);
    expect(await use('wait_for_event', { review, after: '1' })).toMatchObject({
      missed_events: true,
    });
  });

  it('is woken by an assigned thread, and finds it later until it answers', async () => {
    const { author } = world;
    const { id: review } = await world.newReview();
    const { id } = await author.comment(review, 'Please fix');
    const assign = (agent) => author.send('PUT', `comments/${id}/assignee`, { agent });
    expect((await assign('reviewer')).status).toBe(400);
    const { cursor } = await use('wait_for_event', { timeout_seconds: 0 });
    const waiting = use('wait_for_event', { after: cursor });
    await assign('bot');
    const assigned = [{ type: 'thread_assigned', review, comment: { id } }];
    expect((await waiting).events).toMatchObject(assigned);
    expect((await use('wait_for_event')).events).toMatchObject(assigned);
    await use('add_comment', { review, body: 'On it', reply_to: id });
    expect((await use('wait_for_event', { timeout_seconds: 0 })).events).toEqual([]);
  });

  it('edits beside a person, who can undo it, and saves for both', async () => {
    const { author, reviewer } = world;
    const { id: review, file, tree } = await world.newReview();
    const thread = (await author.comment(review, 'Quieter', { file, rightLine: 2 })).id;
    const [{ id: edit }] = (await reviewer.post(`comments/${thread}/fix`)).edits;
    const typist = await join(reviewer, edit);
    typist.replace(file, 'one', 'zero\none');
    await expect.poll(() => use('open_edit', { review, thread })).toMatchObject({ edit, line: 3 });
    await expect.poll(() => typist.others()).toEqual(['bot']);

    const replace = (old, text, path = 'file.txt') =>
      attempt('edit_file', { edit, path, old, new: text });
    expect((await replace('e', 'x')).text).toContain('more than once');
    expect((await replace('a', 'b', 'typo.txt')).text).toContain('no file');
    await replace('TWO\nthree', 'wrong');
    await replace('', 'stray', 'new.txt');
    await expect.poll(() => typist.read(file)).toBe('zero\none\nwrong\n');
    const undone = await reviewer.post(`edits/${edit}/undo`, { user: 'bot' });
    expect(undone.edits[0]).toMatchObject({ files: [{ path: 'file.txt' }], undoable: [] });
    await expect.poll(() => typist.read(file)).toBe('zero\none\nTWO\nthree\n');

    await replace('TWO', 'Two');
    expect(
      (await attempt('save_edit', { edit, comment: 'Hm', resolve_threads: [thread + 99] })).isError,
    ).toBe(true);
    expect(
      await use('save_edit', { edit, comment: 'Quieter', resolve_threads: [thread] }),
    ).toMatchObject({ version: 2 });
    expect(await use('get_thread', { thread })).toMatchObject({ resolved: true });
    await tree.git('fetch', 'origin', `refs/reviews/${review}/2`);
    const message = await tree.git('log', '-1', '--format=%B', 'FETCH_HEAD');
    expect(message).toContain('Co-authored-by: Test Reviewer <reviewer@example.com>');
    expect(message).toContain('Co-authored-by: Review Bot <bot@service.invalid>');
  });
});

describe('in a cluster', () => {
  it('a cursor is good in each process that was running, and a stop answers a wait', async () => {
    const { id: review } = await world.newReview();
    const early = (await use('get_review', { review })).cursor;
    await world.author.comment(review, 'Before the start');
    const { mongo_url, data } = world.app.settings;
    const second = await startTestServer({ mongo_url }, data);
    const other = await connectMcp(new Person(second.url, bot.id, bot.secret));
    expect(await other.use('wait_for_event', { review, after: early })).toMatchObject({
      missed_events: true,
    });

    const { cursor } = await use('get_review', { review });
    await world.author.comment(review, 'After it');
    const here = await use('wait_for_event', { review, after: cursor });
    expect(await other.use('wait_for_event', { review, after: cursor })).toEqual(here);

    const waiting = other.use('wait_for_event', { review, after: here.cursor });
    await other.use('get_diff', { review });
    await second.stop();
    expect((await waiting).events).toEqual([]);
  });
});

describe('a token', () => {
  it('keeps its limits, and ends a wait once it is revoked', async () => {
    const { admin, author } = world;
    const { id: review } = await world.newReview();
    const reader = await withToken(admin, 'bot', { readOnly: true });
    const limited = await connectMcp(reader);
    expect((await limited.attempt('add_comment', { review, body: 'Hm' })).text).toContain(
      'read-only',
    );
    expect((await limited.attempt('open_edit', { review, path: 'file.txt' })).text).toContain(
      'read-only',
    );

    const { cursor } = await limited.use('get_review', { review });
    const waiting = limited.use('wait_for_event', { review, after: cursor }).catch(String);
    await limited.use('get_diff', { review });
    await admin.call('DELETE', `tokens/${reader.tokenId}`);
    await author.comment(review, 'Secret');
    expect(await waiting).toContain('revoked');
  });

  it('works as a bearer in the API, and is the only way into /mcp', async () => {
    const { visitor } = world;
    const bearer = { Authorization: `Bearer ${bot.secret}` };
    expect((await visitor.send('GET', 'reviews/dashboard', undefined, bearer)).status).toBe(200);
    const refused = await visitor.send('POST', '/mcp', {});
    expect([refused.status, refused.headers.get('WWW-Authenticate')]).toEqual([
      401,
      'Bearer realm="Waggle"',
    ]);
    expect(
      (await visitor.send('POST', '/mcp', {}, { ...bearer, Origin: 'https://example.com' })).status,
    ).toBe(403);
    expect((await visitor.send('GET', '/.well-known/oauth-protected-resource/mcp')).status).toBe(
      404,
    );
    const { client } = await connectMcp(bot, MODERN);
    await expect(client.listen({ resourceSubscriptions: ['waggle://any'] })).rejects.toThrow(
      /limit/,
    );
  });
});
