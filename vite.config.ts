import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { type BrotliOptions, brotliCompress, constants, gzip } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { en } from './client/locales/en/index.ts';
import { classicEntry } from './scripts/build/classic-entry.ts';
import { firstTexts } from './scripts/build/first-texts.ts';
import { inlineScript } from './scripts/build/inline-script.ts';

const OUT_DIR = join(import.meta.dirname, 'dist', 'client');
const ENGLISH = join(import.meta.dirname, 'client', 'locales', 'en', 'index.ts');
const INLINE_SCRIPT = join(import.meta.dirname, 'client', 'app', 'first-screen', 'inline.ts');

/** The top quality takes ten times as long, and the first start waits. Only the app is worth it. */
function brotliFor(file: string): BrotliOptions {
  const quality = basename(file).startsWith('start-') ? 11 : 8;
  return { params: { [constants.BROTLI_PARAM_QUALITY]: quality } };
}

/** Browsers accept Brotli only over HTTPS and from localhost, so there is gzip too. */
async function compress(file: string): Promise<void> {
  const content = await readFile(file);
  await writeFile(`${file}.gz`, await promisify(gzip)(content));
  await writeFile(`${file}.br`, await promisify(brotliCompress)(content, brotliFor(file)));
}

function precompress(): Plugin {
  return {
    name: 'precompress',
    apply: 'build',
    async writeBundle(): Promise<void> {
      const assets = join(OUT_DIR, 'assets');
      const names = (await readdir(assets)).filter((name) => /\.(js|css)$/.test(name));
      await Promise.all(names.map((name) => compress(join(assets, name))));
    },
  };
}

/** It would add 25 KB, and its test for `eval` is reported as a breach of the page's policy. */
function refuseZod(): Plugin {
  return {
    name: 'refuse-zod',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^zod$/ },
      handler(_id, importer): void {
        this.error(`The web app may import only types from ${importer}, which loads zod.`);
      },
    },
  };
}

const [addFirstTexts, addAllTexts] = firstTexts(ENGLISH, en);

export default defineConfig({
  root: 'client',
  // Assets find each other by relative addresses, so that one build serves any path prefix.
  base: './',
  plugins: [
    react(),
    refuseZod(),
    addFirstTexts,
    classicEntry(),
    addAllTexts,
    inlineScript(INLINE_SCRIPT),
    precompress(),
  ],
  // The server puts a fresh nonce in its place for each page.
  html: { cspNonce: 'CSP_NONCE' },
  worker: { format: 'es' },
  build: {
    outDir: OUT_DIR,
    emptyOutDir: true,
    // The logo is inlined, since the server's HTML could not know its address under a path prefix.
    assetsInlineLimit: (file) => file.endsWith('logo.svg'),
    manifest: 'manifest.json',
    reportCompressedSize: false,
    // The largest chunk is Monaco, which only the editor's page loads.
    chunkSizeWarningLimit: 4000,
    rolldownOptions: {
      // Left alone, what the first page shares with the others is cut into over a hundred files.
      output: { codeSplitting: { groups: [{ name: 'app', tags: ['$initial'] }] } },
    },
  },
});
