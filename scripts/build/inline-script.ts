import { rolldown } from 'rolldown';
import type { Plugin } from 'vite';

/** Builds `inline.js`, which the server puts into each page that it renders. */
export function inlineScript(input: string): Plugin {
  return {
    name: 'inline-script',
    apply: 'build',
    async generateBundle(): Promise<void> {
      const build = await rolldown({ input });
      const { output } = await build.generate({ format: 'iife', minify: true });
      await build.close();
      this.emitFile({ type: 'asset', fileName: 'inline.js', source: output[0].code });
    },
  };
}
