import { EXTENSIONS as PARSED } from './grammars.ts';

/** What a search can be limited to, with the extensions of each one's files. */
const LANGUAGES: Record<string, readonly string[]> = {
  C: [...PARSED.c, 'h'],
  'C#': PARSED['c-sharp'],
  'C++': PARSED.cpp,
  CSS: [...PARSED.css, 'scss', 'sass', 'less'],
  Dart: ['dart'],
  Elixir: ['ex', 'exs'],
  Go: PARSED.go,
  Haskell: ['hs'],
  HTML: ['html', 'htm'],
  Java: PARSED.java,
  JavaScript: PARSED.javascript,
  JSON: ['json', 'jsonc'],
  Kotlin: ['kt', 'kts'],
  Lua: ['lua'],
  Markdown: ['md', 'markdown', 'mdx'],
  'Objective-C': ['m', 'mm', 'h'],
  Perl: ['pl', 'pm'],
  PHP: PARSED.php,
  'Protocol Buffers': ['proto'],
  Python: PARSED.python,
  Ruby: PARSED.ruby,
  Rust: PARSED.rust,
  Scala: ['scala', 'sc'],
  Shaders: ['glsl', 'hlsl', 'wgsl', 'shader', 'vert', 'frag', 'usf', 'ush'],
  Shell: [...PARSED.bash, 'zsh'],
  SQL: ['sql'],
  Svelte: ['svelte'],
  Swift: ['swift'],
  Terraform: ['tf', 'tfvars'],
  TOML: ['toml'],
  TypeScript: [...PARSED.typescript, ...PARSED.tsx],
  Vue: ['vue'],
  XML: ['xml', 'xsd', 'xsl'],
  YAML: ['yaml', 'yml'],
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES);

/** By a language's name, in any letter case. */
export function extensionsOf(language: string): readonly string[] | undefined {
  const name = LANGUAGE_NAMES.find((one) => one.toLowerCase() === language.toLowerCase());
  return name === undefined ? undefined : LANGUAGES[name];
}
