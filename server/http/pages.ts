import { createHash, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Request, type RequestHandler, Router } from 'express';
import expressStaticGzip from 'express-static-gzip';
import { contentSecurityPolicy } from 'helmet';
import type { PageConfig, SessionView } from '../../models/contracts/people/site.ts';
import type { ReviewBootstrap } from '../../models/contracts/reviews/bootstrap.ts';
import { NotFound } from '../core/errors.ts';
import { packageVersion } from '../core/package.ts';

/** The React app: its build, or Vite during development. */
export interface ClientApp {
  assets: RequestHandler;
  template(): Promise<string>;
}

/** What the app needs before its first call. It travels as attributes of `<body>`. */
export interface PageData {
  session: SessionView;
  config: PageConfig;
  serverId: string;
  basePath: string;
}

export interface Page {
  data: PageData;
  /** Sent last in the HTML, so that the browser loads the app meanwhile. It never rejects. */
  bootstrap: Promise<ReviewBootstrap | null>;
}

export async function builtClient(folder: string): Promise<ClientApp> {
  const html = await readFile(join(folder, 'index.html'), 'utf8');
  const files = expressStaticGzip(join(folder, 'assets'), {
    enableBrotli: true,
    orderPreference: ['br'],
    index: false,
    // Each name holds a hash of its content.
    serveStatic: { immutable: true, maxAge: '1y' },
  });
  const assets = Router().use('/assets', files, () => {
    throw new NotFound('There is no such asset.');
  });
  return { assets, template: () => Promise.resolve(html) };
}

function attribute(name: string, value: string): string {
  return `${name}="${value.replace(/[&"<>]/g, (char) => `&#${char.charCodeAt(0)};`)}"`;
}

/** An id that changes with any upgrade, since the template's asset names hold content hashes. */
function buildOf(template: string): string {
  return `${packageVersion}-${createHash('sha256').update(template).digest('hex').slice(0, 12)}`;
}

function bodyTag(
  { session, config, serverId, basePath }: PageData,
  build: string,
  path: string,
): string {
  const [user = null] = session.user;
  const classes = [user?.isAdmin && 'admin', path === '/' && 'route-home'];
  const attributes = [
    attribute('class', classes.filter(Boolean).join(' ')),
    attribute('data-base-url', basePath),
    attribute('data-csrf', session.csrf ?? ''),
    attribute('data-user', JSON.stringify(user)),
    attribute('data-config', JSON.stringify(config)),
    attribute('data-server-id', serverId),
    attribute('data-build', build),
  ];
  return `<body ${attributes.join(' ')}>`;
}

/** `<` is escaped, so that nothing in the JSON can end the script element. */
function bootstrapTag(bootstrap: ReviewBootstrap | null): string {
  const json = JSON.stringify(bootstrap).replaceAll('<', '\\u003C');
  return `<script type="application/json" id="opening">${json}</script>`;
}

/** Answers any other address with the app, whose own router takes it from there. */
export function pageRouter(
  client: ClientApp,
  pageFor: (request: Request) => Promise<Page>,
): Router {
  return Router()
    .use(client.assets)
    .get('/{*path}', async (request, response) => {
      const template = await client.template();
      const { data, bootstrap } = await pageFor(request);
      const nonce = randomBytes(16).toString('base64');
      const build = buildOf(template);
      const html = template
        .replaceAll('CSP_NONCE', nonce)
        .replaceAll('"./assets/', `"${data.basePath}/assets/`)
        .replace('<body>', () => bodyTag(data, build, request.path));
      const directives = {
        scriptSrc: ["'self'", `'nonce-${nonce}'`],
        // Mantine sets styles inline.
        styleSrc: ["'self'", "'unsafe-inline'"],
        // Comments embed outside images and video, which the app loads only on a click.
        imgSrc: ["'self'", 'data:', 'http:', 'https:'],
        mediaSrc: ["'self'", 'http:', 'https:'],
        fontSrc: ["'self'"],
        // Plain HTTP on a team's own network must work.
        upgradeInsecureRequests: null,
      };
      contentSecurityPolicy({ directives })(request, response, () => undefined);
      response.set({ 'Cache-Control': 'no-store', 'Waggle-Build': build }).type('html');
      const end = html.lastIndexOf('</body>');
      response.write(html.slice(0, end));
      response.end(bootstrapTag(await bootstrap) + html.slice(end));
    });
}
