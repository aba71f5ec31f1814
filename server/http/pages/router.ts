import { createHash, randomBytes } from 'node:crypto';
import { parse as parseCookies } from 'cookie';
import { type Request, type Response, Router } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { BrowserFacts, type PageData } from '../../../models/contracts/rendering.ts';
import { PLAYER_ORIGINS } from '../../../models/rules/comments/hosted-video.ts';
import { FACTS_COOKIE, renderedPageAt } from '../../../models/rules/rendering.ts';
import { packageVersion } from '../../core/package.ts';
import type { ClientApp } from './client-app.ts';
import { aroundScreen, bodyTag, FONT_SAMPLES, screenTags } from './html.ts';
import type { Reader, Renderer } from './renderer.ts';

const MAX_LANGUAGES = 10;

export interface Visit {
  page: Omit<PageData, 'languages'>;
  /** Null for a visitor who would only be asked to log in. */
  read: Reader | null;
}

/** An id that changes with any upgrade, since the template's asset names hold content hashes. */
function buildOf(template: string): string {
  return `${packageVersion}-${createHash('sha256').update(template).digest('hex').slice(0, 12)}`;
}

function factsOf({ headers }: Request): BrowserFacts {
  try {
    return BrowserFacts.parse(JSON.parse(parseCookies(headers.cookie ?? '')[FACTS_COOKIE] ?? '{}'));
  } catch {
    // The browser writes it afresh after this page.
    return {};
  }
}

function setPolicy(request: Request, response: Response, nonce: string): void {
  const directives = {
    scriptSrc: ["'self'", `'nonce-${nonce}'`],
    // Mantine sets styles inline.
    styleSrc: ["'self'", "'unsafe-inline'"],
    // Comments embed outside images and video, which the app loads only on a click.
    imgSrc: ["'self'", 'data:', 'http:', 'https:'],
    mediaSrc: ["'self'", 'http:', 'https:'],
    frameSrc: ["'self'", ...PLAYER_ORIGINS],
    fontSrc: ["'self'"],
    // Plain HTTP on a team's own network must work.
    upgradeInsecureRequests: null,
  };
  contentSecurityPolicy({ directives })(request, response, () => undefined);
}

/** Answers any other address with the app, whose own router takes it from there. */
export function pageRouter(
  client: ClientApp,
  renderer: Renderer | undefined,
  visitOf: (request: Request) => Promise<Visit>,
): Router {
  async function serve(request: Request, response: Response): Promise<void> {
    const template = await client.template();
    const visit = await visitOf(request);
    const page = { ...visit.page, languages: request.acceptsLanguages().slice(0, MAX_LANGUAGES) };
    const nonce = randomBytes(16).toString('base64');
    const build = buildOf(template);
    setPolicy(request, response, nonce);
    response.set({ 'Cache-Control': 'no-store', 'Waggle-Build': build }).type('html');

    const [head = '', body = ''] = template.replaceAll('CSP_NONCE', nonce).split('<body>');
    const served = (tags: string): string =>
      tags.replaceAll('"./assets/', `"${page.basePath}/assets/`);
    const start = (tags: string): string => served(tags) + bodyTag(page, build, request.path);

    const { rendering } = client;
    const kind = renderedPageAt(request.path);
    if (!rendering || !renderer || !visit.read || !kind) {
      response.end(start(head) + body);
      return;
    }
    const around = aroundScreen(head, rendering.assetsOf(kind));
    response.write(start(around.head) + FONT_SAMPLES);
    const job = { url: request.url, page, facts: factsOf(request) };
    const screen = await renderer.render(job, visit.read);
    const script = `<script nonce="${nonce}">${rendering.inlineScript}</script>`;
    const tags = screenTags(screen, script) + served(around.scripts);
    response.end(body.replace('<div id="app"></div>', () => tags));
  }

  return Router().use(client.assets).get('/{*path}', serve);
}
