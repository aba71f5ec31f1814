// Puts the parts together and starts them. What the features bring is gathered in wiring/.

import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import express, { type Express, type Router } from 'express';
import helmet from 'helmet';
import { Database } from '../models/db/database.ts';
import { type Realtime, startRealtime } from '../realtime/realtime.ts';
import { AuthCache } from './access/auth-cache.ts';
import { loadDirectory, withFreshDirectory } from './access/directory.ts';
import { PasswordGuard } from './access/password-guard.ts';
import { bare, formReplies, forSwarmClients, v9Routes, versionRoutes } from './compat/index.ts';
import { publicUrl, withoutBasePath } from './core/address.ts';
import { type App, contextFor, SYSTEM } from './core/context.ts';
import { Disks } from './core/disks.ts';
import { messageOf, NotFound, Unavailable } from './core/errors.ts';
import { describeFullDisk } from './core/free-space.ts';
import { GroupCommit } from './core/group-commit.ts';
import { loadInstallation, prepareInstallation } from './core/installation.ts';
import { KeyedMutex } from './core/keyed-mutex.ts';
import { Lifetime } from './core/lifetime.ts';
import { openLog } from './core/log.ts';
import { deliverySeconds } from './core/metrics.ts';
import { isWithin } from './core/outbound/allow-list.ts';
import { Projector } from './core/projector.ts';
import { Secrets } from './core/secrets.ts';
import { Configuration } from './core/settings/configuration.ts';
import type { Settings } from './core/settings/settings.ts';
import { newTurns } from './core/turns.ts';
import { checkGit } from './depot/git/environment.ts';
import { GitStore } from './depot/git/git-store.ts';
import { type EmbeddingOptions, embedDatabase } from './embedded/embedded-database.ts';
import { Heartbeat, monitoringRouter } from './features/admin/index.ts';
import { EditDocuments } from './features/editing/index.ts';
import { rssRouter } from './features/feeds/index.ts';
import { gitRouter, serveSsh } from './features/landing/index.ts';
import { setUpFromSettings } from './features/people/index.ts';
import { lfsRouter } from './features/repositories/index.ts';
import { apiRouter } from './http/api-router.ts';
import { parseForm } from './http/body.ts';
import { enveloped } from './http/dialects.ts';
import { answerFailures, sendAsText } from './http/failures.ts';
import { type Listener, listen } from './http/listener.ts';
import { openApiDocument } from './http/openapi.ts';
import type { ClientApp } from './http/pages/client-app.ts';
import { Renderer } from './http/pages/renderer.ts';
import { pageRouter } from './http/pages/router.ts';
import { logRequests } from './http/request-log.ts';
import { WriteCapacity } from './http/write-capacity.ts';
import { type WriteLimit, writeLimit } from './http/write-limit.ts';
import { Queue } from './queue/queue.ts';
import { Syntax } from './syntax/index.ts';
import { Threads } from './threads/index.ts';
import * as wiring from './wiring/index.ts';
import { mcpRouter, NewsFeed } from './wiring/mcp/index.ts';
import { Rooms } from './wiring/rooms/index.ts';
import { visitOf } from './wiring/visits.ts';

async function connect(url: string): Promise<Database> {
  try {
    return await Database.connect(url);
  } catch (error) {
    throw new Unavailable(`Waggle cannot reach MongoDB: ${messageOf(error)}.`);
  }
}

/** Makes the data folder, and connects to its database. That ends with `lifetime`. */
export async function openDatabase(
  settings: Settings,
  lifetime: Lifetime,
  embedding: EmbeddingOptions,
): Promise<Database> {
  await mkdir(settings.data, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new Unavailable(
      `Waggle cannot use the data folder ${settings.data}: ${messageOf(error)}.`,
    );
  });

  const embed = async (): Promise<string> =>
    lifetime.keep(await embedDatabase(settings, embedding), (handle) => handle.release()).url;
  try {
    return lifetime.keep(await connect(settings.mongo_url ?? (await embed())), (one) =>
      one.close(),
    );
  } catch (error) {
    const cause = settings.mongo_url ? null : await describeFullDisk(settings);
    throw cause ? new Unavailable(`${messageOf(error)} ${cause}`) : error;
  }
}

/** Everything but the network side: enough to run commands. It ends with `lifetime`. */
export async function openApp(
  settings: Settings,
  lifetime: Lifetime,
  embedding: EmbeddingOptions,
): Promise<App> {
  await checkGit();
  const database = await openDatabase(settings, lifetime, embedding);
  await prepareInstallation(database, settings.data);

  const log = openLog(settings);
  const { settings: shared } = await loadInstallation(database.tables);
  const secrets = new Secrets(settings.data);
  const configuration = new Configuration(settings, log, secrets, shared);
  const app: App = {
    get settings(): Settings {
      return configuration.current;
    },
    configuration,
    database,
    log,
    authCache: new AuthCache(database.tables, configuration),
    processId: randomUUID(),
    disks: new Disks(() => configuration.current, database.native),
    mutex: new KeyedMutex(),
    writeCapacity: new WriteCapacity(settings.limits.writes_at_once),
    turns: newTurns(),
    threads: lifetime.keep(new Threads(log), (threads) => threads.stop()),
    syntax: lifetime.keep(new Syntax(log), (syntax) => syntax.stop()),
    secrets,
    passwordGuard: new PasswordGuard(database, settings.limits.failed_sign_ins_per_minute),
    depots: lifetime.keep(await GitStore.prepare(() => configuration.current, log), (store) =>
      store.close(),
    ),
    reactions: wiring.reactions,
    projections: wiring.projections,
    preloaders: wiring.preloaders,
    directoryIn: ({ db }) => loadDirectory(app, db),
    projector: new Projector(() => app),
    commentCommits: new GroupCommit({ reads: 'reviews', takesIdOf: 'comment' }),
    erasers: wiring.erasers,
    outcomes: wiring.outcomes,
    pushOptions: wiring.pushOptions,
    queue: new Queue(() => app, wiring.tasks),
    heartbeat: new Heartbeat(() => app),
  };
  lifetime.onEnd(() => app.projector.stop());
  lifetime.onEnd(() => app.queue.stop());
  return app;
}

function webApp(
  app: App,
  realtime: Realtime,
  news: NewsFeed,
  pages: Router,
  limitWrites: WriteLimit,
): Express {
  const { settings, log } = app;
  const isHttps = publicUrl(settings).startsWith('https:');

  return express()
    .set('etag', false)
    .set('trust proxy', (address: string) => isWithin(settings.trusted_proxies, address))
    .set('query parser', (query: string | null) => parseForm(query ?? '', settings.limits))
    .use(logRequests(log))
    .use(
      helmet({
        contentSecurityPolicy: { useDefaults: false, directives: { defaultSrc: ["'self'"] } },
        strictTransportSecurity: isHttps && { includeSubDomains: false },
        // With `no-referrer`, browsers send "Origin: null" and the origin check could not work.
        referrerPolicy: { policy: 'same-origin' },
      }),
    )
    .use(monitoringRouter(app, realtime))
    .get('/api/v11/openapi.json', (_request, response) =>
      response.json(openApiDocument(publicUrl(app.settings))),
    )
    .use(
      '/api',
      apiRouter(app, limitWrites, { routes: versionRoutes, dialect: bare, sharesPaths: true }),
    )
    .use(
      ['/api/v10', '/api/v11'],
      apiRouter(app, limitWrites, {
        routes: forSwarmClients(wiring.apiRoutes),
        dialect: enveloped,
      }),
    )
    .use(['/api/v8', '/api/v9'], apiRouter(app, limitWrites, { routes: v9Routes, dialect: bare }))
    .use('/api', apiRouter(app, limitWrites, { routes: [], dialect: enveloped }))
    .use(mcpRouter({ app, news, limitWrites }))
    .use('/activity', rssRouter(app))
    .use('/git/:depot/info/lfs', lfsRouter(app, limitWrites))
    .use('/git', gitRouter(app, limitWrites))
    .use(
      apiRouter(app, limitWrites, {
        routes: wiring.pageRoutes,
        dialect: formReplies,
        sharesPaths: true,
      }),
    )
    .use(pages)
    .use((request) => {
      throw new NotFound(`There is no call ${request.method} ${request.path}.`);
    })
    .use(answerFailures(log, sendAsText));
}

export interface ServerOptions {
  client(listener: Listener): Promise<ClientApp>;
  /** Hears of the slow steps of a start. */
  report(step: string): void;
}

export interface RunningServer {
  app: App;
  url: string;
  stop(): Promise<void>;
}

export function startServer(requested: Settings, options: ServerOptions): Promise<RunningServer> {
  return Lifetime.start(async (lifetime) => {
    // The port comes first, so that a busy one fails before anything slow begins.
    const listener = lifetime.keep(await listen(requested), ({ close }) => close());
    const settings = { ...requested, port: listener.port };
    const app = await openApp(settings, lifetime, { attach: false, report: options.report });
    const system = contextFor(app, SYSTEM);
    const logError = (error: unknown): void =>
      app.log.error({ err: error }, 'Background work failed');

    app.disks.watch(lifetime, app.log);
    await setUpFromSettings(system);
    lifetime.onEnd(() => app.heartbeat.end());
    // The first beat starts the workers.
    await app.heartbeat.beat();
    for (const { everySeconds, run } of wiring.periodicJobs) {
      lifetime.repeat(everySeconds * 1000, () =>
        withFreshDirectory(system).then(run).catch(logError),
      );
    }

    // Requests under way end before the database that they use.
    lifetime.onEnd(listener.close);
    const rooms = new Rooms(app, wiring.rooms, wiring.broadcasts);
    const news = lifetime.keep(new NewsFeed(app), (feed) => feed.stop());
    const realtime = await startRealtime(listener.server, {
      db: app.database.native,
      host: rooms,
      documentHost: new EditDocuments(app),
      maxRooms: settings.limits.rooms_per_socket,
      listener: news,
      onDelivered: ({ at }) => deliverySeconds.observe((Date.now() - at.getTime()) / 1000),
      onError: logError,
    });
    lifetime.onEnd(realtime.stop);
    // From here on, a cursor that another process gave out is good in this one too.
    await news.now();
    listener.rewritePaths((path) => withoutBasePath(settings, path));

    const client = await options.client(listener);
    const renderer =
      client.rendering &&
      lifetime.keep(new Renderer(client.rendering.module, app.log), (one) => one.stop());
    const pages = pageRouter(client, renderer, (request) => visitOf(app, rooms, request));
    const limitWrites = writeLimit(app);
    await serveSsh(app, limitWrites, lifetime);
    listener.serve(webApp(app, realtime, news, pages, limitWrites));

    return { app, url: publicUrl(settings), stop: () => lifetime.end() };
  });
}
