// Builds the module with which the server renders first screens, from the app's own components.
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { RENDERED_PAGES } from './models/rules/rendering.ts';

const LOADED_LATER = [
  ...Object.values(RENDERED_PAGES).filter((page) => page !== null),
  'ui/markdown/parser.ts',
  'locales/',
  'ui/markdown/gemoji.ts',
];

/** The server never loads other pages, dialogs or the editor, which would take long to build. */
function onlyFirstScreens(): Plugin {
  return {
    name: 'only-first-screens',
    enforce: 'pre',
    async resolveId(source, importer, { kind }): Promise<false | null> {
      if (kind !== 'dynamic-import') return null;
      const { id = '' } = (await this.resolve(source, importer)) ?? {};
      return LOADED_LATER.some((part) => id.includes(part)) ? null : false;
    },
  };
}

export default defineConfig({
  plugins: [react(), onlyFirstScreens()],
  define: { 'process.env.NODE_ENV': '"production"' },
  // The app's libraries are not installed with the package.
  ssr: { noExternal: true },
  build: {
    ssr: 'client/app/first-screen/render.tsx',
    outDir: 'dist/renderer',
    target: 'node20',
  },
});
