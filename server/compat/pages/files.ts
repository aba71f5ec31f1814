import type { Request } from 'express';
import { z } from 'zod';
import { blankable, Flag, Id, listOf } from '../../../models/contracts/primitives.ts';
import {
  BrowseQuery,
  DepotPath,
  DigestParams,
  NewShortLink,
  PathQuery,
} from '../../../models/contracts/repositories/files.ts';
import {
  annotate,
  archiveFile,
  archiveFolder,
  awaitArchive,
  browse,
  expand,
  fileLines,
  fileText,
  loadArchive,
  presentArchive,
  rawFile,
  shorten,
} from '../../features/repositories/index.ts';
import { besidePage, isNavigation, Redirect, routeWith } from '../../http/route.ts';

/** The router gives a path as its decoded names. */
const params = z.object({
  path: z.preprocess((names) => (Array.isArray(names) ? names.join('/') : ''), DepotPath),
});

const Versioned = PathQuery.pick({ v: true });
const ArchiveQuery = Versioned.extend({ background: blankable(Flag), changeId: blankable(Id) });

function flagged(name: string): (request: Request) => boolean {
  return (request) => Flag.safeParse(request.query[name]).data === true;
}

function versionOf({ v, changeId }: z.infer<typeof ArchiveQuery>): string | undefined {
  return changeId ? `@=${changeId}` : v;
}

const annotateFile = routeWith(
  'GET /files/*path',
  { summary: 'Tell which change wrote each line', params, query: Versioned },
  async (ctx, { params: { path }, query }) => {
    const { lines, runs, changes } = await annotate(ctx, { ...query, path });
    const authors = runs.flatMap(({ change, count }) => Array<number | null>(count).fill(change));
    return {
      annotate: lines.map((data, index) => ({ lower: authors[index], data })),
      changes: Object.fromEntries(
        changes.map(({ change, title, ...rest }) => [change, { ...rest, desc: title }]),
      ),
    };
  },
);

const readFile = routeWith(
  'GET /files/*path',
  { summary: "Read a file's text", params, query: Versioned },
  (ctx, { params: { path }, query }) => fileText(ctx, { ...query, path }),
);

const startArchive = routeWith(
  'GET /files/*path',
  { summary: 'Start an archive of a folder', params, query: ArchiveQuery },
  async (ctx, { params: { path }, query }) =>
    presentArchive(await archiveFolder(ctx, { path, v: versionOf(query) })),
);

const browsePath = routeWith(
  'GET /files{/*path}',
  { summary: 'List a folder, or read a file', params, query: BrowseQuery.omit({ path: true }) },
  (ctx, { params: { path }, query }) => browse(ctx, { ...query, path }),
);

/** The calls that Swarm's file browser makes, outside `/api`. */
export const filePageRoutes = [
  // The page has `annotate=true` in its own address, so only a caller that wants no HTML gets data.
  besidePage(annotateFile, (request) => flagged('annotate')(request) && !isNavigation(request)),
  besidePage(readFile, flagged('view')),
  besidePage(startArchive, flagged('background')),
  besidePage(browsePath),

  routeWith(
    'GET /view/*path',
    {
      summary: "Get a file's bytes or, as JSON, some of its lines",
      params,
      query: Versioned.extend({
        format: blankable(z.string()),
        lines: blankable(listOf(z.string())),
      }),
    },
    (ctx, { params: { path }, query: { v, format, lines } }) =>
      format === 'json' ? fileLines(ctx, { path, v }, lines) : rawFile(ctx, { path, v }),
  ),

  routeWith(
    'GET /archives/*path',
    { summary: 'Download a folder as <path>.zip, or only start that', params, query: ArchiveQuery },
    async (ctx, { params: { path }, query }) => {
      const folder = { path: path.replace(/\.zip$/, ''), v: versionOf(query) };
      const archive = await archiveFolder(ctx, folder);
      if (query.background) return presentArchive(archive);
      await awaitArchive(ctx, archive.digest);
      return archiveFile(ctx, archive.digest);
    },
  ),

  routeWith(
    'GET /archive-status/:digest',
    { summary: 'Tell how far an archive is', params: DigestParams },
    async (ctx, { params: { digest } }) => presentArchive(await loadArchive(ctx, digest)),
  ),

  routeWith(
    'POST /l',
    { summary: 'Shorten an address of this site', body: NewShortLink },
    async (ctx, { body }) => ({ isValid: true, uri: await shorten(ctx, body.uri) }),
  ),

  routeWith(
    'GET /l/:id',
    { summary: 'Follow a short link', open: true, params: z.object({ id: z.string() }) },
    async (ctx, { params: { id } }) => new Redirect(await expand(ctx, id)),
  ),
];
