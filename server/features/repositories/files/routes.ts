import { route } from '../../../http/route.ts';
import { archiveFile, loadArchive, presentArchive } from '../archives/index.ts';
import { archiveFolder } from './archive.ts';
import { browse, findReadme, listPaths } from './browse.ts';
import { annotate, listRevisions } from './history.ts';

export const fileRoutes = [
  route('GET /browse', async (ctx, { query }) => ({ page: await browse(ctx, query) })),

  route('GET /readme', async (ctx, { query }) => ({ readme: await findReadme(ctx, query) })),

  route('GET /revisions', async (ctx, { query }) => ({
    revisions: await listRevisions(ctx, query),
  })),

  route('GET /annotations', async (ctx, { query }) => {
    const { runs, changes } = await annotate(ctx, query);
    return { runs, changes };
  }),

  route('GET /paths', async (ctx, { query }) => ({ paths: await listPaths(ctx, query) })),

  route('GET /archives', async (ctx, { query }) => ({
    archive: presentArchive(await archiveFolder(ctx, query)),
  })),

  route('GET /archives/:digest', async (ctx, { params }) => ({
    archive: presentArchive(await loadArchive(ctx, params.digest)),
  })),

  route('GET /archives/:digest/contents', (ctx, { params }) => archiveFile(ctx, params.digest)),
];
