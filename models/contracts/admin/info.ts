import { z } from 'zod';
import { anyCaseOf, blankable, type CallTable, Time } from '../primitives.ts';
import type { Marks } from './queue.ts';

export const About = z.object({ name: z.string(), version: z.string(), license: z.string() });
export type About = z.infer<typeof About>;

export const LogEntry = z.object({
  id: z.string(),
  time: Time,
  level: z.string(),
  message: z.string(),
  /** Which process wrote it. */
  source: z.string(),
  /** The entry's other fields, and the stack of its error. */
  details: z.string(),
});
export type LogEntry = z.infer<typeof LogEntry>;

const ProcessView = z.object({
  id: z.string(),
  host: z.string(),
  pid: z.int(),
  version: z.string(),
  started: Time,
  workers: z.int(),
  /** The changed settings that this process applies only after a restart. */
  awaitsRestart: z.array(z.string()),
});

export const Runtime = z.object({
  versions: z.object({
    waggle: z.string(),
    node: z.string(),
    git: z.string(),
    mongodb: z.string(),
  }),
  system: z.string(),
  cores: z.int(),
  memory: z.object({ used: z.number(), total: z.number() }),
  disk: z.object({ free: z.number(), total: z.number() }),
  dataFolder: z.string(),
  processes: z.array(ProcessView),
  /** Every setting in force. `origin` is null for a default. */
  settings: z.array(
    z.object({ key: z.string(), value: z.string(), origin: z.string().nullable() }),
  ),
});
export type Runtime = z.infer<typeof Runtime>;

export const CacheContext = z.enum(['user', 'group', 'project', 'workflow', 'test', 'depot']);
export type CacheContext = z.infer<typeof CacheContext>;

export const CacheCheck = z.object({
  time: Time,
  /** How many entries differed from the database, and were replaced. */
  stale: z.int(),
});
export type CacheCheck = z.infer<typeof CacheCheck>;

export const CacheView = z.object({
  context: CacheContext,
  entries: z.int(),
  verified: CacheCheck.nullable(),
});
export type CacheView = z.infer<typeof CacheView>;

/** Without a context, all are verified. */
export const CacheChoice = z.object({ context: blankable(anyCaseOf(CacheContext.options)) });

const Caches = z.object({ caches: z.array(CacheView) });

const HelpEntry = z.object({ page: z.string(), title: z.string(), group: z.string() });
export type HelpEntry = z.infer<typeof HelpEntry>;

export const HelpPage = z.object({
  page: z.string(),
  title: z.string(),
  text: z.string(),
  /** The pictures that the text names, each as a `data:` URL. */
  pictures: z.array(z.object({ name: z.string(), url: z.string() })),
});
export type HelpPage = z.infer<typeof HelpPage>;

declare module '../rooms.ts' {
  interface Snapshots {
    /** `audit` is the id of the newest entry. */
    administration: { marks: Marks; audit: number };
  }
}

export const infoCalls = {
  'GET /about': {
    summary: "Get the product's name and version",
    reply: z.object({ about: About }),
  },
  'GET /info/log': {
    summary: 'Read the last megabyte of the log, newest first',
    reply: z.object({ entries: z.array(LogEntry) }),
  },
  'GET /info/runtime': {
    summary: 'Get versions, resources, processes and the settings in force',
    reply: z.object({ runtime: Runtime }),
  },
  'GET /caches': { summary: 'Get the status of the caches', reply: Caches },
  'POST /caches/verify': {
    summary: 'Compare caches with the database, and fill them anew',
    body: CacheChoice,
    reply: Caches,
  },
  'GET /help': {
    summary: 'List the pages of the manual, in reading order',
    reply: z.object({ pages: z.array(HelpEntry) }),
  },
  'GET /help/:page': {
    summary: 'Get a page of the manual, as Markdown',
    params: z.object({ page: z.string() }),
    reply: HelpPage,
  },
} satisfies CallTable;
