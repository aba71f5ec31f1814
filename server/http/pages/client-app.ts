import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type RequestHandler, Router } from 'express';
import expressStaticGzip from 'express-static-gzip';
import { RENDERED_PAGES, type RenderedPage } from '../../../models/rules/rendering.ts';
import { NotFound } from '../../core/errors.ts';

/** What the server needs of a build to render first screens. */
interface Rendering {
  /** The path of the module that renders. */
  module: string;
  inlineScript: string;
  /** The scripts and styles that a page needs beside the app's own. */
  assetsOf(page: RenderedPage): string[];
}

/** The React app: its build, or Vite during development. */
export interface ClientApp {
  assets: RequestHandler;
  template(): Promise<string>;
  /** Without it, only the browser renders. */
  rendering?: Rendering;
}

type Manifest = Record<string, { file: string; css?: string[]; imports?: string[] }>;

function assetsIn(manifest: Manifest, module: string | null): string[] {
  const modules = new Set(module ? [module] : []);
  for (const name of modules) for (const next of manifest[name]?.imports ?? []) modules.add(next);
  modules.delete('index.html');
  // A module's styles come after those of its imports, as they would in the browser.
  const chunks = [...modules].reverse().flatMap((name) => manifest[name] ?? []);
  return chunks.flatMap(({ file, css = [] }) => [file, ...css]);
}

export async function builtClient(dist: string): Promise<ClientApp> {
  const read = (name: string): Promise<string> => readFile(join(dist, 'client', name), 'utf8');
  const html = await read('index.html');
  const manifest: Manifest = JSON.parse(await read('manifest.json'));
  const files = expressStaticGzip(join(dist, 'client', 'assets'), {
    enableBrotli: true,
    orderPreference: ['br'],
    index: false,
    // Each name holds a hash of its content.
    serveStatic: { immutable: true, maxAge: '1y' },
  });
  return {
    assets: Router().use('/assets', files, () => {
      throw new NotFound('There is no such asset.');
    }),
    template: () => Promise.resolve(html),
    rendering: {
      module: join(dist, 'renderer', 'render.js'),
      inlineScript: await read('inline.js'),
      assetsOf: (page) => assetsIn(manifest, RENDERED_PAGES[page]),
    },
  };
}
