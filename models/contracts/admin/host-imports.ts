// Moving a repository in from GitHub or Gitea, with its pull requests.
import { z } from 'zod';
import { blankable, type CallTable, event, Id, lineOfUpTo } from '../primitives.ts';
import { DepotParams, HostKind, NewDepot, PullImport } from '../repositories/depots.ts';

const RepositoryUrl = lineOfUpTo(2048)
  .transform((url) => url.replace(/(\.git|\/pulls)?\/*$/, ''))
  .pipe(z.url({ protocol: /^https?$/, error: 'Must be an http or https address.' }))
  .refine(
    (url) => /^\w+:\/\/[^/@?#]+(\/[^/@?#]+){2,}$/.test(url),
    "Must be a repository's page, such as https://github.com/team/app.",
  );

export const NewHostImport = NewDepot.omit({ source: true }).extend({
  url: RepositoryUrl,
  /** `gitea` is for Forgejo too. */
  kind: HostKind,
  token: blankable(lineOfUpTo(4096).regex(/^[!-~]*$/, 'Must have no spaces.')),
  /** For people who have an account here already: its id, by their name at the host. */
  accounts: blankable(z.record(z.string(), z.string())),
});
export type NewHostImport = z.infer<typeof NewHostImport>;

export const ImportReport = PullImport.extend({
  reviews: z.int(),
  comments: z.int(),
  /** What was left out or brought in another form. `pull` is null for the repository itself. */
  omissions: z.array(z.object({ pull: z.int().nullable(), text: z.string() })),
});
export type ImportReport = z.infer<typeof ImportReport>;

export const hostImportEvents = [
  event('import.started', { depot: z.string(), url: z.string() }),
] as const;

const Report = z.object({ import: ImportReport });

export const hostImportCalls = {
  'POST /imports': {
    summary: 'Import a repository from GitHub or Gitea with its pull requests, or catch up with it',
    grantsAccess: true,
    body: NewHostImport,
    reply: Report,
  },
  'GET /imports/:name': {
    summary: "Get the progress and the report of a depot's import",
    params: DepotParams,
    reply: Report,
  },
  'GET /depots/:name/pulls/:number': {
    summary: 'Find where a number from the former host leads: to a review, or else to a page there',
    params: DepotParams.extend({ number: Id }),
    reply: z.object({ review: z.int().nullable(), url: z.string().nullable() }),
  },
} satisfies CallTable;
