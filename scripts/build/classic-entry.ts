// Chromium keeps the compiled code of a classic script between visits, and compiles a module anew
// each time. So the app's own chunk becomes a classic script. The chunks that load later stay
// modules, and import from a stand-in that has the old chunk's name.
import { basename } from 'node:path';
import { type OutputBundle, type OutputChunk, rolldown } from 'rolldown';
import type { Plugin } from 'vite';

const GLOBAL = 'waggleApp';
const MODULE_TAGS = /(<script type="module"[^>]*><\/script>\s*)+/;

function chunksOf(bundle: OutputBundle): OutputChunk[] {
  return Object.values(bundle).filter((file) => file.type === 'chunk');
}

/** One script with the chunk and what it imports at once. Its exports become a global. */
export async function asClassicScript(app: OutputChunk, bundle: OutputBundle): Promise<string> {
  const atOnce = chunksOf(bundle).filter(
    (one) => one === app || app.imports.includes(one.fileName),
  );
  const sources = new Map(atOnce.map(({ fileName, code }) => [`./${basename(fileName)}`, code]));
  const build = await rolldown({
    input: `./${basename(app.fileName)}`,
    transform: { define: { 'import.meta.url': 'scriptUrl', 'import.meta': '{}' } },
    plugins: [
      {
        name: 'built-chunks',
        resolveId: (id) => ({ id, external: !sources.has(id) }),
        load: (id) => sources.get(id),
      },
    ],
  });
  const { output } = await build.generate({
    format: 'iife',
    name: GLOBAL,
    strict: true,
    intro: 'const scriptUrl = document.currentScript.src;',
    minify: true,
  });
  await build.close();
  const [{ code }] = output;
  // The stand-in copies each export once, so it could not follow one that is assigned to later.
  const changing = app.exports.find((name) => code.includes(`"${name}",{enumerable:!0,get`));
  if (changing) throw new Error(`The app's export ${changing} is a variable that changes.`);
  return code;
}

/** A shortened name can be a reserved word, such as `in`, which only an export may have. */
function standInFor({ exports }: OutputChunk): string {
  const taken = exports.map((name) => `${name}: _${name}`);
  const given = exports.map((name) => `_${name} as ${name}`);
  return `const { ${taken.join()} } = ${GLOBAL};\nexport { ${given.join()} };\n`;
}

export function classicEntry(): Plugin {
  return {
    name: 'classic-entry',
    apply: 'build',
    generateBundle: {
      order: 'post',
      async handler(_options, bundle): Promise<void> {
        const app = chunksOf(bundle).find(({ isEntry }) => isEntry);
        const page = bundle['index.html'];
        if (!app || page?.type !== 'asset') throw new Error('The build has no page to start from.');

        const source = await asClassicScript(app, bundle);
        const script = this.emitFile({ type: 'asset', name: 'start.js', source });
        app.code = standInFor(app);
        const tag = `<script defer src="./${this.getFileName(script)}"></script>\n`;
        page.source = String(page.source).replace(MODULE_TAGS, tag);
      },
    },
  };
}
