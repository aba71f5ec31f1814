import { z } from 'zod';
import { blankable, commaListOf, Flag, Id } from '../../../models/contracts/primitives.ts';
import { Unprocessable } from '../../core/errors.ts';
import { findFilesNamed } from '../../features/feeds/index.ts';
import { listGroups, listProjects, listUsers } from '../../features/people/index.ts';
import { describeHead, findFilesHolding } from '../../features/repositories/index.ts';
import { type Context, type Route, routeWith } from '../../http/route.ts';

const USUAL_LIMIT = 50;
/** Each file in the result needs a walk of its history. */
const MAX_FILES = 50;

const Query = z.object({
  term: z.string().trim().min(1).max(200),
  context: commaListOf(z.enum(['user', 'group', 'project', 'filePath', 'fileContent'])),
  limit: blankable(Id),
  starts_with_only: blankable(Flag),
});
type Query = z.infer<typeof Query>;

interface Named {
  id: string;
  name: string;
}

function among(all: readonly Named[], query: Query): object {
  const term = query.term.toLowerCase();
  const holds = (text: string): boolean =>
    query.starts_with_only
      ? text.toLowerCase().startsWith(term)
      : text.toLowerCase().includes(term);
  const found = all.filter(({ id, name }) => holds(id) || holds(name));
  return {
    results: found.slice(0, query.limit ?? USUAL_LIMIT).map(({ id, name }) => ({ id, name })),
  };
}

async function described(ctx: Context, files: readonly { depotFile: string }[]): Promise<object> {
  const results: object[] = [];
  for (const file of files) {
    const { change, action, rev, size, type } = await describeHead(ctx, file.depotFile);
    const fileName = file.depotFile.split('/').at(-1);
    const facts = { change, action, rev, fileType: type, fileSize: size };
    results.push({ type: 'file', ...file, fileName, ...facts });
  }
  return { filesCount: results.length, maxScore: results.length > 0 ? 1 : 0, results };
}

async function amongFiles(ctx: Context, { term, limit = USUAL_LIMIT }: Query): Promise<object> {
  const found = await findFilesNamed(ctx, term, Math.min(limit, MAX_FILES));
  return described(
    ctx,
    found.map((depotFile) => ({ depotFile })),
  );
}

async function inFiles(ctx: Context, { term, limit = USUAL_LIMIT }: Query): Promise<object> {
  if (/[\0\n]/.test(term)) throw new Unprocessable('term: Must be a single line of text.');
  const found = await findFilesHolding(ctx, { q: term, max: Math.min(limit, MAX_FILES) });
  const files = found.flatMap(({ at, matches }) =>
    matches.map(({ path, line, text }) => ({
      depotFile: `//${at.depot}/${at.branch}/${path}`,
      line,
      text,
    })),
  );
  return { ...(await described(ctx, files)), note: found.at(-1)?.note ?? null };
}

const FINDERS: Record<Query['context'][number], (ctx: Context, query: Query) => Promise<object>> = {
  user: async (ctx, query) =>
    among(
      (await listUsers(ctx)).map(({ id, fullName }) => ({ id, name: fullName })),
      query,
    ),
  group: async (ctx, query) => among(listGroups(ctx), query),
  project: async (ctx, query) => among(listProjects(ctx), query),
  filePath: amongFiles,
  fileContent: inFiles,
};

/** Swarm refuses a bad search with 422, not 400. */
function queryIn(given: unknown): Query {
  const { data, error } = Query.safeParse(given);
  if (data) return data;
  const problems = error.issues.map(({ path, message }) => `${String(path[0])}: ${message}.`);
  throw new Unprocessable(problems.join(' '));
}

/** Waggle's own search has the same path, and takes `q`. */
export const searchRoute: Route = {
  ...routeWith(
    'GET /search',
    { summary: 'Find names or files' },
    async (ctx, _input, { request }) => {
      const query = queryIn(request.query);
      const found: Record<string, object> = {};
      for (const context of new Set(query.context))
        found[context] = await FINDERS[context](ctx, query);
      return found;
    },
  ),
  takes: ({ query }) => query.term !== undefined || query.context !== undefined,
};
