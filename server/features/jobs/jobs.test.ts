import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startMailbox } from '../../testing/services/mailbox.ts';
import { sharedServer } from '../../testing/test-server.ts';

const mailbox = await startMailbox();
const world = sharedServer({ mail: { smtp_url: mailbox.url } });
afterAll(mailbox.close);

const newJob = async (Description = 'It stings', more = {}, by = world.author) =>
  (await by.post('jobs', { fields: { Description, ...more } })).jobs[0];
const statusOf = async ({ id }) => (await world.author.get(`jobs/${id}`)).jobs[0].status;
const linked = async (id) =>
  (await world.author.get(`changes/${id}/jobs`)).jobs.map(({ job }) => job);
const fixesOf = async ({ id }, viewer = world.author) =>
  (await viewer.get(`jobs/${id}/fixes`)).fixes;
const link = (change, { id }) => world.author.call('PUT', `changes/${change}/jobs/${id}`);
const specFields = async () => (await world.admin.get('jobspec')).spec.fields;
const commit = (id, more = {}) =>
  world.reviewer.post(`reviews/${id}/transitions`, { transition: 'approved:commit', ...more });

describe('finding jobs', () => {
  beforeAll(async () => {
    const more = [
      { name: 'Part', dataType: 'word' },
      { name: 'Due', dataType: 'date' },
    ];
    await world.admin.call('PUT', 'jobspec', { fields: [...(await specFields()), ...more] });
    await newJob('The Smoker leaks\n\nSee a.b (twice)', {
      Part: 'tools',
      Due: '2011/07/15:13:21:40',
    });
    await newJob('Ärger: axb costs $5', { Part: 'tool', Due: '2011/07/16', Status: 'closed' });
    await newJob(`Long ${'a'.repeat(100_000)}`, {}, world.reviewer);
  });

  it.each([
    ['', [3, 2, 1]],
    ['smoker TWICE', [1]],
    ['äRGER', [2]],
    ['arger', [2]],
    ['smöker', [1]],
    ['oe'.repeat(50), []],
    ['reviewer|closed', [3, 2]],
    ['user=author smoker|long', [1]],
    ['job=* ^user=author', [3]],
    ['job=* ^part=tool', [3, 1]],
    ['part=tool', [2]],
    ['PART=t*l*', [2, 1]],
    ['description=smok*twice', [1]],
    ['a.b', [1]],
    ['\\(twice\\) | $5', [2, 1]],
    ['.* ^part=tools', []],
    ['part={"$ne":1}', []],
    ['job>job000001', [3, 2]],
    ['due=2011/07/15', [1]],
    ['due<=2011/07/15', [1]],
    ['due>2011/07/15', [2]],
    ['due<2011/07/15:13:21:40', []],
    [`${'a*'.repeat(200)}b`, []],
  ])('finds %s', async (q, numbers) => {
    const { jobs, errors } = await world.visitor.get(`jobs?${new URLSearchParams({ q })}`);
    expect([jobs.map(({ number }) => number), errors]).toEqual([numbers, []]);
  });

  it("answers Swarm's page in its shape, a page at a time", async () => {
    const page = async (query) =>
      (await world.visitor.send('GET', `/jobs?format=json&${query}`)).json;
    expect(await page('after=job000003&max=1')).toMatchObject({
      jobs: [{ __id: 'job000002', __status: 'closed', __createdBy: 'author', Part: 'tool' }],
      spec: { Status: { code: 102, dataType: 'select' } },
      errors: [],
    });
    expect(await page('q=x=1')).toMatchObject({
      jobs: [],
      errors: [expect.stringContaining('no field x')],
    });
  });

  it("keeps a project's list within its job view", async () => {
    const { project } = await world.newProject({ jobview: 'part=tool*' });
    const { jobs } = await world.author.get(`projects/${project}/jobs?q=long|smoker`);
    expect(jobs.map(({ id }) => id)).toEqual(['job000001']);
    expect(await world.admin.refusal('PATCH', `projects/${project}`, { jobview: 'x=1' })).toEqual({
      jobview: expect.stringContaining('no field x'),
    });
  });

  it('offers them in the palette', async () => {
    const { results } = await world.visitor.get('search?q=smoker');
    expect(results).toMatchObject([
      { kind: 'job', url: '/jobs/job000001', title: 'The Smoker leaks' },
    ]);
  });
});

describe('a job', () => {
  it.each([
    [{ Description: ' ' }, 'Description', /not be empty/],
    [{ Status: 'gone' }, 'Status', /one of open, suspended, closed/],
    [{ User: 'nobody' }, 'User', /nobody/],
    [{ Colour: 'red' }, 'Colour', /no such field/],
  ])('refuses %j', async (given, name, reason) => {
    const fields = { Description: 'Hm', ...given };
    const refusal = await world.author.refusal('POST', 'jobs', { fields });
    expect(refusal[`fields.${name}`]).toMatch(reason);
  });

  it('takes one of two saves of the same form, and tells of it', async () => {
    const { id, revision } = await newJob();
    const save = (Description) =>
      world.reviewer.send('PATCH', `jobs/${id}`, { fields: { Description }, revision });
    const replies = await Promise.all([save('One'), save('Two')]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await world.author.get(`activity?stream=job-${id}`)).activity).toMatchObject([
      { type: 'job', action: 'modified', user: 'reviewer', target: id },
      { type: 'job', action: 'created', user: 'author', target: id },
    ]);
  });

  it('tells its users and earlier commenters of a comment', async () => {
    const { id, number } = await newJob('Mend the lid', { User: 'reviewer' });
    const [first, second] = [
      await world.admin.addUser('first'),
      await world.admin.addUser('second'),
    ];
    await first.post(`comments/jobs/${id}`, { body: 'Which lid?' });
    await second.post(`drafts/jobs/${number}`, { body: 'The top one' });
    await second.post(`drafts/jobs/${id}/publish`);

    const { comments } = await world.visitor.get(`comments/jobs/${id}`);
    expect(comments.map(({ topic }) => topic)).toEqual([`jobs/${id}`, `jobs/${id}`]);
    for (const person of [world.author, world.reviewer, first]) {
      await expect
        .poll(async () => (await person.get('inbox')).items[0])
        .toMatchObject({ user: 'second', title: 'Mend the lid', details: { job: number } });
    }
    await expect
      .poll(() => mailbox.of('first'), { timeout: 10_000 })
      .toMatchObject([
        { subject: `[Waggle] ${id} - Mend the lid`, text: expect.stringContaining(`/jobs/${id}`) },
      ]);
    const onFile = { body: 'Hm', context: { file: '//a/main/b' } };
    expect(await first.refusal('POST', `comments/jobs/${id}`, onFile)).toBe(
      '404 A job has no files.',
    );
  });
});

describe('the job spec', () => {
  const put = (fields) => world.admin.call('PUT', 'jobspec', { fields });

  it('keeps values under a new name, and does not hand them to a later namesake', async () => {
    const before = await specFields();
    const { spec } = await put([...before, { name: 'Hive', dataType: 'line' }]);
    const { id } = await newJob('Hm', { hive: 'the third' });
    const fieldsNow = async () => (await world.author.get(`jobs/${id}`)).jobs[0].fields;
    await put([...before, { ...spec.fields.at(-1), name: 'Box' }]);
    expect((await fieldsNow()).Box).toBe('the third');
    await put([...before, { name: 'Box', dataType: 'date' }]);
    expect(await fieldsNow()).not.toHaveProperty('Box');
  });

  it.each([
    [{ code: undefined }, /needs the field Status/],
    [{ name: 'JOB' }, /has that name/],
    [{ dataType: 'word' }, /keeps its type/],
    [{ options: ['open'] }, /Must have closed/],
    [{ default: 'new' }, /Must be one of/],
  ])('refuses a status with %j', async (change, reason) => {
    const fields = (await specFields()).map((one) =>
      one.code === 102 ? { ...one, ...change } : one,
    );
    expect(Object.values(await world.admin.refusal('PUT', 'jobspec', { fields }))[0]).toMatch(
      reason,
    );
  });
});

describe('a fix', () => {
  it('follows its shelf into a review, through its versions, and to its commit', async () => {
    const [byHand, dropped, named] = [await newJob(), await newJob(), await newJob()];
    const { tree } = await world.newDepot();
    await tree.commit(`Mend\n\nJobs: ${dropped.id}`, { 'a.txt': 'a\n' });
    const { change } = await tree.push('refs/shelve/main');
    await world.author.send(
      'POST',
      `/changes/${change}/fixes/add`,
      new URLSearchParams({ jobs: byHand.id }),
    );
    const [{ id }] = (await world.author.post('reviews', { change })).reviews;
    expect(await linked(id)).toEqual([byHand.id, dropped.id]);

    await tree.commit(`Mend\n\nFixes: ${named.id}`, { 'a.txt': 'b\n' }, '--amend');
    await tree.push(`refs/reviews/${id}`);
    expect(await linked(id)).toEqual([byHand.id, named.id]);
    expect(await statusOf(named)).toBe('open');

    await commit(id);
    const [landed] = (await world.author.review(id)).commits;
    expect(await Promise.all([byHand, dropped, named].map(statusOf))).toEqual([
      'closed',
      'open',
      'closed',
    ]);
    expect(await fixesOf(named)).toEqual([
      {
        change: landed,
        commit: await tree.remoteHead(),
        review: id,
        title: 'Mend',
        isCommitted: true,
      },
    ]);
    expect(await linked(id)).toEqual(await linked(landed));
  });

  it("obeys the commit dialog's jobs, status and clean-up", async () => {
    const [kept, unticked] = [await newJob(), await newJob()];
    const { depot, tree } = await world.newDepot();
    const id = await tree.propose(`Mend\n\nFixes: ${kept.id} ${unticked.id}`, { 'a.txt': 'a\n' });
    const pending = async () =>
      (await world.author.get(`changes?status=pending&path=${depot}`)).changes;
    const send = (more) =>
      world.reviewer.send(
        'POST',
        `/reviews/${id}/transition`,
        new URLSearchParams({ state: 'approved:commit', ...more }),
      );
    expect((await send({ fixStatus: 'gone' })).json.error).toMatch(
      /one of open, suspended, closed, same/,
    );
    expect((await send({ 'jobs[]': 'job999999' })).json.error).toMatch(/no job job999999/);
    expect(await pending()).toHaveLength(1);

    await send({ 'jobs[]': kept.id, fixStatus: 'suspended', cleanup: 'on' });
    expect([await statusOf(kept), await statusOf(unticked)]).toEqual(['suspended', 'open']);
    expect((await world.author.get(`changes/${id}/jobs`)).jobs).toEqual([
      {
        job: kept.id,
        link: `/jobs/${kept.id}`,
        fixStatus: 'suspended',
        status: 'suspended',
        description: 'It stings',
      },
    ]);
    expect(await pending()).toEqual([]);
    expect((await world.author.get(`reviews/${id}/files?to=1`)).files).toHaveLength(1);
  });

  it('stays as it was when the commit fails, and can leave its job as it is', async () => {
    const job = await newJob();
    const { id, depot } = await world.newReview();
    await link(id, job);
    const other = await world.reviewer.clone(depot);
    const submit = async (text) => {
      await other.commit('Meddle', { 'file.txt': text });
      await other.push('refs/heads/main');
    };
    await submit('one\n2\nthree\n');
    await expect(commit(id, { jobs: [] })).rejects.toThrow(/conflicts/);
    await submit('one\ntwo\nthree\n');
    await commit(id, { fixStatus: 'same' });
    expect([await linked(id), await statusOf(job)]).toEqual([[job.id], 'open']);
  });

  it('closes its job when the review commits itself', async () => {
    const job = await newJob();
    const { id } = await world.newReview();
    await link(id, job);
    await world.author.post(`reviews/${id}/autocommit`);
    await world.reviewer.move(id, 'approved');
    await expect.poll(() => statusOf(job), { timeout: 10_000 }).toBe('closed');
  });

  it('closes the job that a pushed commit names, however deep in the push', async () => {
    const [job, late] = [await newJob(), await newJob()];
    const { tree } = await world.newDepot();
    await tree.commit(`Mend\n\nFixes: ${job.id}, job999999`, { 'a.txt': 'a\n' });
    for (let more = 0; more < 21; more++) await tree.git('commit', '--allow-empty', '-m', 'More');
    await tree.push('refs/heads/main');
    await expect.poll(() => statusOf(job), { timeout: 10_000 }).toBe('closed');

    const [{ change }] = await fixesOf(job);
    await link(change, late);
    expect(await statusOf(late)).toBe('closed');
    await world.author.send('POST', `/changes/${change}/fixes/delete`, { jobs: [job.id] });
    expect(await linked(change)).toEqual([late.id]);
  });

  it('is as private as its review, and goes when that is obliterated', async () => {
    const job = await newJob();
    const { tree } = await world.newProject({ private: true });
    const id = await tree.propose('Secret', { 'a.txt': 'a\n' });
    const { socket, subscribe, events } = await world.reviewer.connect();
    onTestFinished(() => socket.close());
    await subscribe('jobs');
    await link(id, job);
    await world.admin.call('PUT', 'jobspec', { fields: await specFields() });
    await expect.poll(() => events.map(({ type }) => type)).toEqual(['jobspec.updated']);

    expect(await fixesOf(job)).toMatchObject([{ review: id, isCommitted: false }]);
    expect(await fixesOf(job, world.reviewer)).toEqual([]);
    await world.admin.call('DELETE', `reviews/${id}`);
    expect(await fixesOf(job)).toEqual([]);
  });
});

it("keeps a project's job view working when its field is renamed or removed", async () => {
  const others = await specFields();
  await world.admin.call('PUT', 'jobspec', {
    fields: [...others, { name: 'Stand', dataType: 'word' }],
  });
  const input = { name: 'C++', members: ['author'], jobview: 'stand (STAND=north | stand=so*)' };
  const [{ id }] = (await world.admin.post('projects', input)).projects;
  const renamed = { ...(await specFields()).at(-1), name: 'Row' };
  await world.admin.call('PUT', 'jobspec', { fields: [...others, renamed] });
  expect((await world.admin.get(`projects/${id}`)).projects[0].jobview).toBe(
    'stand (Row=north | Row=so*)',
  );
  expect(await world.admin.refusal('PUT', 'jobspec', { fields: others })).toMatch(
    /^409 The job view of C\+\+/,
  );
});
