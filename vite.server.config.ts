import { defineConfig } from 'vite';

// Node takes far longer over five hundred small modules than over a few large ones. Dependencies
// stay where they are, and nothing is minified, so that a stack trace can still be read.
export default defineConfig({
  build: {
    ssr: true,
    rolldownOptions: { input: ['server/cli/main.ts', 'server/threads/thread.ts'] },
    outDir: 'dist/server',
    target: 'node20',
  },
  ssr: { external: true },
});
