import { defineConfig } from 'vite';
import { grammars } from './scripts/build/grammars.ts';

// Node takes far longer over five hundred small modules than over a few large ones. Dependencies
// stay where they are, and nothing is minified, so that a stack trace can still be read.
export default defineConfig({
  plugins: [grammars()],
  build: {
    ssr: true,
    rolldownOptions: {
      input: {
        main: 'server/cli/main.ts',
        thread: 'server/threads/thread.ts',
        parser: 'server/syntax/thread.ts',
      },
    },
    outDir: 'dist/server',
    target: 'node20',
  },
  ssr: { external: true },
});
