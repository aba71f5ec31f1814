import { afterAll, describe, expect, it } from 'vitest';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { systemActor } from '../../../access/directory.ts';
import { contextFor } from '../../../core/context.ts';
import { startMailbox } from '../../../testing/services/mailbox.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { planDigests } from './digest.ts';

const mailbox = await startMailbox();
const world = sharedServer({
  mail: { smtp_url: mailbox.url, overdue_hours: 0 },
  queue: { retry_seconds: 0 },
  notifications: { review_join_leave: { is_reviewer: 'ForcedDisabled' } },
});
afterAll(mailbox.close);

/** Waits until nothing more is due, so that a missing mail is known to be missing. */
async function settled() {
  await world.app.projector.catchUp();
  const due = { due: { $lt: new Date(Date.now() + 5 * 60_000) } };
  return expect.poll(() => world.app.database.tables.tasks.count(due)).toBe(0);
}

/** Who is mailed because of an act. */
async function mailedBy(act) {
  await settled();
  const before = mailbox.mails.length;
  await act();
  await settled();
  const addresses = mailbox.mails.slice(before).flatMap(({ recipients }) => recipients);
  return addresses.map((address) => address.split('@')[0]).sort();
}

async function newReview(description = 'Shout two @reviewer') {
  const { depot, tree } = await world.newDepot({ 'file.txt': 'one\ntwo\nthree\n' });
  const id = await tree.propose(description, { 'file.txt': 'one\nTWO\nthree\n' });
  return { id, tree, file: `//${depot}/main/file.txt` };
}

const say = (person, id, body, notify = 'immediate', more = {}) =>
  person.post(`reviews/${id}/comments?notify=${notify}`, { body, ...more });

describe('mail about a review', () => {
  it('is one thread, in text and HTML, with the code that is commented on', async () => {
    const { id, file } = await newReview('Shout <b>two</b> @reviewer');
    await settled();
    const context = { file, rightLine: 2 };
    await say(world.reviewer, id, 'Why <script>so</script> loud?', 'immediate', { context });
    await settled();

    const [request, comment] = mailbox.of('author', `@${id} `);
    expect(request.subject).toBe(`[Waggle] Review @${id} - Shout <b>two</b> @reviewer`);
    expect(comment).toMatchObject({ subject: request.subject, inReplyTo: request.messageId });
    expect(comment.replyTo.text).toBe('reviewer@example.com');
    expect(comment.text).toContain('    +TWO\n\n> Why <script>so</script> loud?');
    expect(comment.html).toContain('Why &lt;script&gt;so&lt;/script&gt; loud?');
    expect(comment.html).toContain(`${world.url}/reviews/${id}`);
  });

  it('has an id of its own for a second request, in the thread of the first', async () => {
    const { id } = await newReview();
    await settled();
    for (const draft of [true, false])
      await world.author.call('PUT', `reviews/${id}/draft`, { draft });
    await settled();
    const [first, second] = mailbox.of('reviewer', `@${id} `);
    expect(second.inReplyTo).toBe(first.messageId);
    expect(second.messageId).not.toBe(first.messageId);
  });

  it('goes to whoever a description mentions anew, and to nobody else', async () => {
    const { id } = await newReview();
    const description = 'Shout two @reviewer @admin';
    const mention = () => world.author.call('PUT', `reviews/${id}/description`, { description });
    expect(await mailedBy(mention)).toEqual(['admin']);
    expect(mailbox.mails.at(-1).text).toContain(`> ${description}`);
  });

  it('takes no header from a description or a name', async () => {
    const { id } = await newReview();
    const description = 'Hi\rBcc: spy@example.com\u2028X-Spy: 1';
    await world.author.call('PUT', `reviews/${id}/description`, { description });
    const sly = await world.admin.addUser('sly');
    await sly.call('PATCH', 'users/sly', { fullName: '"S" <spy@example.com>,' });

    expect(await mailedBy(() => say(sly, id, 'Hm'))).toEqual(['author', 'reviewer']);
    const { headers, from } = mailbox.mails.at(-1);
    expect([headers.has('bcc'), headers.has('x-spy')]).toEqual([false, false]);
    expect(from.value.map(({ address }) => address)).toEqual(['notifications@127.0.0.1']);
  });

  it('goes to the others for a vote or a like, and to nobody for a new description', async () => {
    const { id } = await newReview();
    const { comments } = await say(world.reviewer, id, 'Fine', 'silent');
    const describe = () =>
      world.author.call('PUT', `reviews/${id}/description`, { description: 'New' });

    expect(await mailedBy(() => world.reviewer.vote(id))).toEqual(['author']);
    expect(await mailedBy(() => world.author.post(`comments/${comments[0].id}/like`))).toEqual([
      'reviewer',
    ]);
    expect(await mailedBy(describe)).toEqual([]);
    expect(await mailedBy(() => world.reviewer.move(id, 'needsRevision'))).toEqual(['author']);
  });

  it('tells of tests only when they turn to failing, and back', async () => {
    const { id } = await newReview();
    const [run] = (
      await world.admin.post(`reviews/${id}/testruns`, { test: 'a', status: 'running' })
    ).testruns;
    const report = (status) => () =>
      world.admin.call('PATCH', `reviews/${id}/testruns/${run.id}`, { status });

    expect(await mailedBy(report('pass'))).toEqual([]);
    expect(await mailedBy(report('fail'))).toEqual(['author', 'reviewer']);
    expect(await mailedBy(report('running'))).toEqual([]);
    expect(await mailedBy(report('pass'))).toEqual(['author', 'reviewer']);
  });

  it('is tried again while the mail server says "later", and not after a "no"', async () => {
    const { id } = await newReview();
    await settled();
    const tries = { 'author@example.com': 0, 'reviewer@example.com': 0 };
    mailbox.refuse = (address) => {
      tries[address] += 1;
      if (address.startsWith('reviewer')) return 550;
      return tries[address] < 3 ? 451 : undefined;
    };
    const mailed = await mailedBy(() => say(world.admin, id, 'Hm'));
    mailbox.refuse = () => undefined;
    expect(mailed).toEqual(['author']);
    expect(Object.values(tries)).toEqual([3, 1]);
  });
});

describe('comments', () => {
  it('wait, and then go as one mail without those that were archived or deleted', async () => {
    const { id } = await newReview();
    const ids = [];
    const write = async () => {
      for (const body of ['First', 'Second', 'Archived', 'Deleted']) {
        ids.push((await world.reviewer.comment(id, body)).id);
      }
      await world.reviewer.post(`comments/${ids[2]}/archive`);
      await world.reviewer.call('DELETE', `comments/${ids[3]}`);
    };
    expect(await mailedBy(write)).toEqual([]);
    expect((await world.reviewer.get(`reviews/${id}/comments/notify`)).count).toBe(2);

    const send = () => world.reviewer.post(`reviews/${id}/comments/notify`);
    expect(await mailedBy(send)).toEqual(['author']);
    expect(mailbox.mails.at(-1).text.match(/^> .*/gm)).toEqual(['> First', '> Second']);
    expect(await mailedBy(send)).toEqual([]);
  });

  it('go by themselves when the wait is over', async () => {
    const { id } = await newReview();
    await world.reviewer.comment(id, 'Later');
    const { commentBatches, tasks } = world.app.database.tables;
    const passTime = async () => {
      await commentBatches.updateAll({ review: id }, { $set: { due: new Date() } });
      await tasks.updateAll(unindexed({ 'payload.review': id }), { $set: { due: new Date() } });
    };
    expect(await mailedBy(passTime)).toEqual(['author']);
  });

  it('obey the switches of the older calls', async () => {
    const { id } = await newReview();
    const topic = `reviews/${id}`;
    const post = async (path, more) =>
      (await world.reviewer.send('POST', path, { topic, body: 'Hm', ...more })).json;

    expect(await mailedBy(() => post('/api/v9/comments'))).toEqual(['author']);
    expect(await mailedBy(() => post('/api/v9/comments', { silenceNotification: 1 }))).toEqual([]);
    expect(await mailedBy(() => post('/api/v9/comments', { delayNotification: 1 }))).toEqual([]);
    expect((await post('/comments/add')).delayedSent).toBe(2);
    await settled();
    await post('/comments/add', { delayNotification: 1 });
    expect((await post('/api/v9/comments/notify')).message).toContain('for 1 comment(s)');
  });
});

describe('settings', () => {
  it("are each person's own, unless the server forces them", async () => {
    const picky = await world.admin.addUser('picky');
    const { id } = await newReview('Shout @picky');
    const off = { is_reviewer: false };
    const choices = { review_vote: off, review_join_leave: { is_reviewer: true } };
    const { notifications } = await picky.call('PATCH', 'users/picky/notifications', { choices });
    expect(notifications.choices.review_join_leave.is_reviewer).toMatchObject({
      enabled: false,
      forced: true,
    });

    expect(await mailedBy(() => world.reviewer.post(`reviews/${id}/join`))).toEqual(['author']);
    expect(await mailedBy(() => world.reviewer.vote(id))).toEqual(['author']);
    expect(await mailedBy(() => say(world.reviewer, id, 'Hm'))).toEqual(['author', 'picky']);
  });

  it('let a mention through a muted review, and nothing past an unsubscription', async () => {
    const weary = await world.admin.addUser('weary');
    const { id } = await newReview('Shout @weary');
    await settled();
    const [mail] = mailbox.of('weary');
    const [, key] = mail.text.match(new RegExp(`/unsubscribe/(\\S+)\\?review=${id}`));

    await world.visitor.post(`unsubscribe/${key}`, { review: id });
    expect(await mailedBy(() => say(world.author, id, 'Hm'))).toEqual([]);
    expect(await mailedBy(() => say(world.author, id, 'Look, @weary'))).toEqual(['weary']);

    const { url } = mail.headers.get('list').unsubscribe;
    const opened = await fetch(url, { redirect: 'manual' });
    expect(opened.headers.get('location')).toBe(`/unsubscribe/${key}`);
    await world.visitor.post(url, new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }));
    expect(await mailedBy(() => say(world.author, id, 'Again, @weary'))).toEqual([]);
    expect((await weary.get('inbox')).items).toHaveLength(3);
  });
});

describe('a project', () => {
  it('has its members mailed, a group through its list, unless it turns that off', async () => {
    await world.admin.addUser('listed');
    const list = { useMailingList: true, emailAddress: 'crew@example.com' };
    await world.admin.post('groups', { name: 'crew', users: ['listed'], ...list });
    const { tree, project } = await world.newProject({ members: ['author', 'swarm-group-crew'] });
    const propose = (text) => async () => {
      await tree.git('checkout', '--detach', 'origin/main');
      await tree.propose(text, { 'file.txt': text });
    };

    expect(await mailedBy(propose('One'))).toEqual(['author', 'crew']);
    const emailFlags = { review_email_project_members: false, change_email_project_users: true };
    await world.admin.call('PATCH', `projects/${project}`, { emailFlags });
    expect(await mailedBy(propose('Two'))).toEqual(['author']);
  });

  it('that is private tells nobody outside it, not even of what was waiting', async () => {
    const leaver = await world.admin.addUser('leaver');
    const { tree, project } = await world.newProject({
      private: true,
      members: ['author', 'leaver'],
    });
    let id = 0;
    const propose = async () => {
      id = await tree.propose('Secret @reviewer @leaver', { 'file.txt': 'secret\n' });
    };
    expect(await mailedBy(propose)).toEqual(['author', 'leaver']);

    await world.author.comment(id, 'For @reviewer and @leaver');
    await settled();
    expect((await leaver.get('inbox')).items).toHaveLength(2);
    await world.admin.call('PATCH', `projects/${project}`, { members: ['author'] });
    expect(await mailedBy(() => world.author.post(`reviews/${id}/comments/notify`))).toEqual([]);
    expect((await leaver.get('inbox')).items).toEqual([]);
    expect(JSON.stringify(await world.reviewer.get('inbox'))).not.toContain('Secret');
  });
});

describe('the inbox', () => {
  it('gets a comment at once, live, and is read in every window', async () => {
    const reader = await world.admin.addUser('reader');
    const { id } = await newReview('Shout @reader');
    await settled();
    const window = await reader.connect();
    expect((await window.subscribe('inbox:reader')).snapshot.items).toMatchObject([
      { action: 'requested', isRead: false },
    ]);

    await world.author.comment(id, 'Hm');
    await expect
      .poll(() => window.ofType('notification.added'))
      .toMatchObject([{ data: { item: { action: 'commented on', user: 'author' } } }]);
    await reader.post('inbox/read');
    await expect.poll(() => window.ofType('notifications.read')[0]?.data.ids).toHaveLength(2);
    window.socket.close();
  });
});

describe('the daily mail', () => {
  it('lists the overdue turns of those who ask for it, once a day', async () => {
    const late = await world.admin.addUser('late');
    await newReview('Waiting long @late');
    await late.call('PATCH', 'users/late/notifications', { digest: true });
    const plan = async () => planDigests(contextFor(world.app, await systemActor(world.app)));

    expect(await mailedBy(plan)).toEqual(['late']);
    expect(mailbox.mails.at(-1).text).toContain('Waiting long');
    expect(await mailedBy(plan)).toEqual([]);
  });
});

it('marks a mention in the inbox, and plans no mail that was sent already', async () => {
  const { id } = await newReview();
  await say(world.admin, id, 'Look, @reviewer', 'delayed');
  await world.admin.post(`reviews/${id}/comments/notify`);
  await settled();
  expect(
    await world.app.database.tables.tasks.count({ type: 'mail.comments', 'payload.review': id }),
  ).toBe(0);
  const newest = async (user) =>
    (await world.app.database.tables.inbox.findOne({ user }, { sort: { id: -1 } })).item;
  expect(
    [await newest('reviewer'), await newest('author')].map(({ action, isMention }) => [
      action,
      isMention,
    ]),
  ).toEqual([
    ['commented on', true],
    ['commented on', undefined],
  ]);
});
