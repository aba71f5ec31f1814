import { z } from 'zod';
import { blankable, commaListOf, Flag, Id } from '../../../models/contracts/primitives.ts';
import { NotOffered, Unprocessable } from '../../core/errors.ts';
import { findFilesNamed } from '../../features/feeds/index.ts';
import { listGroups, listProjects, listUsers } from '../../features/people/index.ts';
import { describeHead } from '../../features/repositories/index.ts';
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

async function amongFiles(ctx: Context, { term, limit = USUAL_LIMIT }: Query): Promise<object> {
  const results: object[] = [];
  for (const depotFile of await findFilesNamed(ctx, term, Math.min(limit, MAX_FILES))) {
    const { change, action, rev, size, type } = await describeHead(ctx, depotFile);
    const fileName = depotFile.split('/').at(-1);
    const facts = { change, action, rev, fileType: type, fileSize: size };
    results.push({ type: 'file', depotFile, fileName, ...facts });
  }
  return { filesCount: results.length, maxScore: results.length > 0 ? 1 : 0, results };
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
  fileContent: () => {
    throw new NotOffered('Waggle does not search inside files. Use git grep in a clone.');
  },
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
