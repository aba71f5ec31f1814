// `waggle serve`, with Vite serving the web app from its sources on the same port.
import { readFile } from 'node:fs/promises';
import { createServer } from 'vite';
import { serveCommand } from '../server/cli/serve.ts';
import type { Listener } from '../server/http/listener.ts';
import type { ClientApp } from '../server/http/pages/client-app.ts';

/** Keeps the sources apart from the server's own paths: both have an `api`. */
const BASE = '/@client/';

async function hotClient({ server }: Listener): Promise<ClientApp> {
  const vite = await createServer({
    appType: 'custom',
    base: BASE,
    server: { middlewareMode: true, hmr: { server } },
  });
  return {
    assets: (request, response, next) =>
      request.path.startsWith(BASE) ? vite.middlewares(request, response, next) : next(),
    template: async () => vite.transformIndexHtml('/', await readFile('client/index.html', 'utf8')),
  };
}

await serveCommand(hotClient).parseAsync();
