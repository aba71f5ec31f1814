import { defineConfig } from 'vite';

// Node takes far longer over five hundred small modules than over a few large ones. Dependencies
// stay where they are, and nothing is minified, so that a stack trace can still be read.
export default defineConfig({
  build: { ssr: 'server/cli/main.ts', outDir: 'dist/server', target: 'node20' },
  ssr: { external: true },
});
