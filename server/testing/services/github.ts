// A stand-in for GitHub Enterprise. Each reply of its REST API starts as GitHub's own example, and
// is checked against GitHub's published OpenAPI description.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { Ajv } from 'ajv';
import { packageRoot } from '../../core/package.ts';
import { startGitHost } from './upstream.ts';

export const GITHUB_TOKEN = 'ghp_test';

/** The package unpacks to hundreds of megabytes, so it is no dependency, and one file is taken. */
function loadDescription() {
  const cwd = join(packageRoot, 'node_modules/.cache/github-openapi');
  const file = 'package/generated/api.github.com.json';
  if (!existsSync(join(cwd, file))) {
    mkdirSync(cwd, { recursive: true });
    const packed = execFileSync('npm', ['pack', '--silent', '@octokit/openapi@24.0.0'], { cwd });
    execFileSync('tar', ['-xzf', packed.toString().trim(), file], { cwd });
  }
  return JSON.parse(readFileSync(join(cwd, file), 'utf8'));
}

const LISTS = {
  pulls: '/repos/{owner}/{repo}/pulls',
  comments: '/repos/{owner}/{repo}/issues/{issue_number}/comments',
  reviews: '/repos/{owner}/{repo}/pulls/{pull_number}/reviews',
  lines: '/repos/{owner}/{repo}/pulls/{pull_number}/comments',
};

/** Pages are small, so that every list has several. */
const PAGE = 2;

export async function startGitHub() {
  const description = loadDescription();
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
  // Ajv refuses `nullable` where there is no `type`, which the description has beside `anyOf`.
  const schemas = JSON.parse(JSON.stringify(description.components.schemas), (_key, value) =>
    value?.nullable === true && !value.type
      ? { anyOf: [{ type: 'null' }, { ...value, nullable: undefined }] }
      : value,
  );
  ajv.addSchema({ components: { schemas } }, 'github');

  const replyOf = (path) => description.paths[path].get.responses[200].content['application/json'];
  function exampleOf(path) {
    const [{ $ref }] = Object.values(replyOf(path).examples);
    return [description.components.examples[$ref.split('/').at(-1)].value].flat()[0];
  }
  function checked(path, reply) {
    const schema = JSON.stringify(replyOf(path).schema).replaceAll('"#/', '"github#/');
    if (!ajv.validate({ ...JSON.parse(schema), discriminator: undefined }, reply))
      throw new Error(`${path}: ${ajv.errorsText()}`);
    return reply;
  }

  const git = await startGitHost(undefined, GITHUB_TOKEN);
  const repository = await git.addRepository(
    { 'file.txt': 'one\ntwo\nthree\n' },
    'octo',
    'team/app',
  );
  const pulls = [];
  const people = new Map();
  let ids = 0;

  function person(login) {
    if (!people.has(login)) people.set(login, { ...exampleOf(LISTS.pulls).user, login, id: ++ids });
    return people.get(login);
  }

  function add(list, items, { user, ...fields }) {
    const time = new Date(Date.UTC(2025, 0, 1, 0, ++ids)).toISOString();
    const times = { created_at: time, updated_at: time, submitted_at: time };
    const { in_reply_to_id, start_line, original_start_line, ...example } = exampleOf(LISTS[list]);
    const item = { ...example, ...times, id: ids, user: user ? person(user) : null, ...fields };
    items.push(item);
    return item;
  }

  function threadsOf({ number }) {
    const nodes = pulls[number - 1].lines
      .filter((line) => !line.in_reply_to_id)
      .map(({ id, isResolved = false }) => ({
        isResolved,
        comments: { nodes: [{ fullDatabaseId: `${id}` }] },
      }));
    const reviewThreads = { nodes, pageInfo: { hasNextPage: false, endCursor: null } };
    return { data: { repository: { pullRequest: { reviewThreads } } } };
  }

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, git.url);
    if (request.headers.authorization !== `token ${GITHUB_TOKEN}`) return { status: 401 };
    if (pathname === '/api/graphql') return { body: threadsOf((await json(request)).variables) };
    const login = /^\/api\/v3\/users\/(.+)/.exec(pathname)?.[1];
    if (login) {
      const path = '/users/{username}';
      const profile = { name: `Test ${login}`, email: `${login}@example.com` };
      return { body: checked(path, { ...exampleOf(path), ...person(login), ...profile }) };
    }
    const [, kind, number, part] =
      /^\/api\/v3\/repos\/team\/app\/(\w+)(?:\/(\d+)\/(\w+))?$/.exec(pathname) ?? [];
    if (!kind) return { status: 404 };
    const list = kind === 'pulls' && part === 'comments' ? 'lines' : (part ?? kind);
    const items = number ? pulls[number - 1][list] : pulls.map(({ pull }) => pull);
    const end = PAGE * Number(searchParams.get('page') ?? 1);
    const headers = end < items.length ? { Link: `<${git.url}${pathname}>; rel="next"` } : {};
    return { headers, body: checked(LISTS[list], items.slice(end - PAGE, end)) };
  }

  const host = {
    url: `${git.url}/team/app`,
    tree: repository.tree,
    close: git.close,
    /** Returns true if it has dealt with a request to the API. */
    intercept: null,

    /** Proposes the work tree's HEAD. */
    async open({ branch, ...fields }) {
      const [head, base] = (await host.tree.git('rev-parse', 'HEAD', 'main')).split('\n');
      const number = pulls.length + 1;
      const example = exampleOf(LISTS.pulls);
      const pull = add('pulls', [], {
        ...{
          number,
          body: null,
          labels: [],
          requested_reviewers: [],
          requested_teams: [],
          draft: false,
        },
        ...{ state: 'open', closed_at: null, merged_at: null, merge_commit_sha: null },
        head: { ...example.head, ref: branch, sha: head },
        base: { ...example.base, ref: 'main', sha: base },
        ...fields,
      });
      const entry = { pull, comments: [], reviews: [], lines: [] };
      pulls.push(entry);
      await host.tree.push(`refs/pull/${number}/head`);
      return {
        pull,
        comment: (comment) => add('comments', entry.comments, comment),
        review: (review) => add('reviews', entry.reviews, { commit_id: pull.head.sha, ...review }),
        onLine: (line) => add('lines', entry.lines, { original_commit_id: pull.head.sha, ...line }),
        async update(change = {}) {
          const sha = await host.tree.git('rev-parse', 'HEAD');
          await host.tree.push(`refs/pull/${number}/head`, '--force');
          const updated_at = new Date(Date.UTC(2025, 0, 1, 0, ++ids)).toISOString();
          Object.assign(pull, { head: { ...pull.head, sha }, updated_at }, change);
        },
      };
    },
    label: (name) => ({
      ...exampleOf(LISTS.pulls).labels[0],
      name,
      archived_at: null,
      archived_by: null,
    }),
  };

  git.intercept = (request, response) => {
    if (request.url.endsWith('/objects/batch')) {
      const lost = (object) => ({ ...object, error: { code: 404, message: 'Not found' } });
      json(request).then(({ objects }) =>
        response.end(JSON.stringify({ objects: objects.map(lost) })),
      );
      return true;
    }
    if (!request.url.startsWith('/api/')) return false;
    if (host.intercept?.(request, response)) return true;
    answer(request).then(
      ({ status = 200, headers, body = {} }) =>
        response.writeHead(status, headers).end(JSON.stringify(body)),
      (error) => {
        response.writeHead(400).end();
        throw error;
      },
    );
    return true;
  };
  return host;
}
