import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { calls } from '../../models/contracts/calls.ts';
import { aim } from '../testing/access/aim.ts';
import { Person } from '../testing/person.ts';
import { sharedServer, startTestServer } from '../testing/test-server.ts';
import { apiRoutes } from '../wiring/index.ts';

const world = sharedServer();
const known = {};

beforeAll(async () => {
  const { id, depot, file } = await world.newReview();
  const comment = await world.reviewer.comment(id, 'Hm', { file, rightLine: 2 });
  const [{ right }] = (await world.author.get(`reviews/${id}/files`)).files;
  Object.assign(known, {
    review: id,
    depot,
    path: file.slice(2),
    comment: comment.id,
    change: comment.context.change,
    content: right.id,
  });
});

const names = Object.keys(calls);
const guarded = names.filter((name) => name.startsWith('GET') || !calls[name].open);

describe('the API', () => {
  it('serves exactly the calls that have contracts, and documents the public ones', async () => {
    expect(apiRoutes.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
      names.toSorted(),
    );
    const { paths } = (await world.visitor.send('GET', 'openapi.json')).json;
    const documented = names.filter((name) => !calls[name].internal);
    expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(documented.length);
    expect(paths['/comments/{kind}/{id}/context']).toBeUndefined();
    expect(
      paths['/reviews/{id}/vote'].post.requestBody.content['application/json'].schema,
    ).toMatchObject({
      properties: { vote: { enum: ['up', 'down', 'clear'] } },
      required: ['vote'],
    });
  });

  it.each([
    'reviews/9999',
    'reviews/9999/files',
    'changes/9999',
    'comments/9999',
    'users/nobody',
    'depots/none',
    'nothing',
    '/api/v1/x',
  ])('answers 404 for %s', async (path) => {
    expect((await world.author.send('GET', path)).json).toMatchObject({ error: 404, data: null });
  });

  it('answers 405 for the wrong method, and lets a form choose another', async () => {
    expect((await world.author.send('PUT', 'reviews', {})).headers.get('allow')).toBe('GET, POST');
    const form = new URLSearchParams({ fullName: 'By Form' });
    expect((await world.author.send('POST', 'users/author?_method=PATCH', form)).text).toContain(
      'By Form',
    );
  });
});

function partsOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

describe('a body', () => {
  const post = (body, headers) =>
    world.author.send('POST', `reviews/${known.review}/comments`, body, headers);

  it.each([
    ['with no content type', '{"body":"é"}', { 'Content-Type': '' }],
    ['labelled as a form', '{"body":"é"}', { 'Content-Type': 'application/x-www-form-urlencoded' }],
    [
      'with a BOM and CRLF',
      '\uFEFF{\r\n"body":"é"\r\n}\r\n',
      { 'Content-Type': 'application/json' },
    ],
    ['as a form', 'body=%C3%A9', { 'Content-Type': 'application/x-www-form-urlencoded' }],
    [
      'as a form with a BOM and CRLF',
      '\uFEFFbody=%C3%A9\r\n&taskState=open\r\n&\r\nflags=\r\n',
      {},
    ],
    ['in UTF-16', Buffer.from('\uFEFF{"body":"é"}\r\n', 'utf16le'), {}],
    [
      'in Latin-1',
      Buffer.from('{"body":"é"}', 'latin1'),
      { 'Content-Type': 'text/plain; charset=ISO-8859-1' },
    ],
    [
      'in UTF-8 labelled as Latin-1',
      '{"body":"é"}',
      { 'Content-Type': 'text/plain; charset=latin1' },
    ],
    ['as a multipart form', partsOf({ body: 'é' }), {}],
    [
      'with keys that mean nothing here',
      { body: 'é', id: 7, context: { content: [], md5: '' } },
      {},
    ],
  ])('is understood %s', async (_name, body, headers) => {
    expect((await post(body, headers)).json.data.comments[0].body).toBe('é');
  });

  it.each([
    ['{"body":', 400, 'not valid JSON'],
    ['{"bdoy":"x"}', 400, '"bdoy":{"typo":"There is no such field. Did you mean body?"}'],
    ['body=x&task_state=open', 400, 'Did you mean taskState?'],
    ['body=x&context[rigthLine]=2', 400, '"context.rigthLine"'],
    ['{"body":"x","attachment":[1]}', 400, 'Did you mean attachments?'],
    ['{"body":{"$ne":""}}', 400, '"body"'],
    ['{"body":"x","context":{"rightLine":"two"}}', 400, '"context.rightLine"'],
    [`{"body":"x","a":${'['.repeat(40)}${']'.repeat(40)}}`, 400, 'limit of 32'],
    [`body=x&a${'[b]'.repeat(40)}=1`, 400, 'limit'],
    [`body=${'x'.repeat(1024 * 1024)}`, 413, 'limit of 1 MB'],
  ])('that is bad gets a reason (%#)', async (body, status, reason) => {
    expect(await post(body)).toMatchObject({ status, text: expect.stringContaining(reason) });
  });

  it('may say "nothing" with null or an empty list, and has a typo named at any depth', async () => {
    const project = { name: 'Plain', members: ['author'], owners: null, emailFlags: [] };
    const branches = [{ name: 'Main', paths: `//${known.depot}/main/...`, moderator: ['admin'] }];
    expect(await world.author.refusal('POST', 'projects', { ...project, branches })).toEqual({
      'branches.0.moderator': 'There is no such field. Did you mean moderators?',
    });
    expect((await world.author.post('projects', project)).projects).toMatchObject([
      { owners: ['author'] },
    ]);
  });

  it('of any shape, or a query or path of any shape, never causes a server error', async () => {
    const fields = [
      'body',
      'context',
      'vote',
      'version',
      'transition',
      'text',
      'name',
      'change',
      'max',
      'to',
      'stream',
      'ids',
      'emails',
      'left',
      'defaultBranch',
    ];
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom('\0', '\uD800', '%', '1e99', 2 ** 53, -1, { $gt: '' }),
    );
    const request = fc.tuple(
      fc.constantFrom(...guarded),
      fc.dictionary(fc.constantFrom(...fields), odd),
      fc.constantFrom('', '', '%00', '%', '/..%2F', '9'.repeat(30)),
    );
    await fc.assert(
      fc.asyncProperty(request, async ([name, values, suffix]) => {
        const [method, route] = name.split(' ');
        const path = aim(route, known).slice(1);
        const reply = await (method === 'GET'
          ? world.admin.sendAsSwarm(
              method,
              `${path}${suffix}?${new URLSearchParams(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value).replace(/^"|"$/g, '')]))}`,
            )
          : world.admin.sendAsSwarm(method, path + suffix, values));
        expect(reply.status).toBeLessThan(500);
      }),
      { seed: 2026, numRuns: 400 },
    );
  });
});

describe('the empty password that Git tries first', () => {
  it('is refused, and locks nobody out', async () => {
    const headers = { Authorization: `Basic ${btoa('admin:')}` };
    for (let push = 0; push < 12; push++) {
      expect((await fetch(`${world.url}/api/v11/reviews`, { headers })).status).toBe(401);
    }
  });
});

describe('writes', () => {
  it('and failed sign-ins are counted by all processes together', async () => {
    const limits = { writes_per_minute: 101, failed_sign_ins_per_minute: 2 };
    const one = await startTestServer({ limits });
    const { data, mongo_url } = one.app.settings;
    const other = await startTestServer({ limits, mongo_url }, data);
    onTestFinished(() => Promise.all([one.stop(), other.stop()]));
    const statusesOf = async (count, send) => {
      const replies = Array.from({ length: count }, (_, nth) => send([one, other][nth % 2]));
      return (await Promise.all(replies)).map(({ status }) => status).sort();
    };

    const writes = await statusesOf(120, ({ admin }) => admin.send('POST', 'tokens', {}));
    expect(writes).toEqual([...Array(101).fill(400), ...Array(19).fill(429)]);
    const guess = ({ url }) => new Person(url, 'admin', randomUUID()).send('GET', 'tokens');
    expect(await statusesOf(6, guess)).toEqual([401, 401, 429, 429, 429, 429]);
    expect((await other.admin.send('GET', 'tokens')).status).toBe(429);
  });

  it('past the limit are refused for that user alone', async () => {
    const { admin, stop } = await startTestServer({ limits: { writes_per_minute: 2 } });
    onTestFinished(stop);
    const other = await admin.addUser('other');
    await admin.post('tokens', { name: 'second write' });
    expect(await admin.send('POST', 'tokens', { name: 'third' })).toMatchObject({
      status: 429,
      text: expect.stringContaining('2 a minute'),
    });
    expect((await other.send('POST', 'tokens', { name: 'first' })).status).toBe(200);
  });
});
