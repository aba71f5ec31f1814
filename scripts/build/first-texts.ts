// The app's own script gets only the English texts that it names. All of them come with the module
// that every later chunk imports, so no component can run without its own.
import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';

export type Texts = { readonly [key: string]: string | Texts };

const GLOBAL = 'waggleTexts';
const PLACEHOLDER = /["'`]FIRST_TEXTS_\w+["'`]/;

/** A quoted key such as `review.name`, or the start of one before a variable. */
const KEY = /["'`]([a-z]\w*(?:\.[\w: -]*)*)(\$\{|["'`])/gi;

/** The texts whose keys appear in some code, with their plural and context forms. */
export function textsNamedIn(code: string, all: Texts): Texts {
  const found = [...code.matchAll(KEY)];
  const keys = new Set(found.map(([, key]) => key));
  const starts = found.flatMap(([, key = '', end]) =>
    end === '${' && key.includes('.') ? key : [],
  );
  const isNamed = (path: string): boolean =>
    keys.has(path) ||
    keys.has(path.replace(/(_[a-z]+)+$/i, '')) ||
    starts.some((start) => path.startsWith(start));

  function pick(texts: Texts, prefix: string): Texts {
    const entries = Object.entries(texts).flatMap(([key, value]): [string, string | Texts][] => {
      if (typeof value === 'string') return isNamed(prefix + key) ? [[key, value]] : [];
      const inner = pick(value, `${prefix}${key}.`);
      return Object.keys(inner).length > 0 ? [[key, inner]] : [];
    });
    return Object.fromEntries(entries);
  }
  return pick(all, '');
}

function asCode(texts: Texts): string {
  return `JSON.parse(${JSON.stringify(JSON.stringify(texts))})`;
}

/** The two steps go before and after `classicEntry`. `module` exports `texts` as `en`. */
export function firstTexts(module: string, texts: Texts): [before: Plugin, after: Plugin] {
  // It makes the chunk's name change with the texts.
  const digest = createHash('sha1').update(JSON.stringify(texts)).digest('hex');

  function onApp(name: string, rewrite: (code: string) => string): Plugin {
    return {
      name,
      apply: 'build',
      generateBundle: {
        order: 'post',
        handler(_options, bundle): void {
          for (const file of Object.values(bundle)) {
            if (file.type === 'chunk' && file.isEntry) file.code = rewrite(file.code);
          }
        },
      },
    };
  }

  const before = onApp('first-texts', (code) => {
    if (!PLACEHOLDER.test(code)) throw new Error('The app has no place for its texts.');
    return code.replace(PLACEHOLDER, () => asCode(textsNamedIn(code, texts)));
  });
  const load = (id: string): string | null =>
    id === module
      ? `globalThis.${GLOBAL} = "FIRST_TEXTS_${digest}";\nexport const en = globalThis.${GLOBAL};`
      : null;
  return [
    { ...before, load },
    onApp('all-texts', (code) => `${code}Object.assign(${GLOBAL}, ${asCode(texts)});\n`),
  ];
}
