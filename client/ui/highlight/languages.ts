import type { LanguageInput } from 'shiki/core';

type Grammar = [endings: string, load: LanguageInput];

/**
 * Each grammar is a file of its own, fetched when first needed. Shiki's full set is five times
 * this.
 */
export const LANGUAGES: Record<string, Grammar> = {
  c: ['c h', () => import('shiki/langs/c.mjs')],
  clojure: ['clj cljs edn', () => import('shiki/langs/clojure.mjs')],
  cmake: ['cmake cmakelists.txt', () => import('shiki/langs/cmake.mjs')],
  cpp: ['c++ cc cpp cxx hh hpp hxx inl mm', () => import('shiki/langs/cpp.mjs')],
  csharp: ['cs c#', () => import('shiki/langs/csharp.mjs')],
  css: ['css', () => import('shiki/langs/css.mjs')],
  dart: ['dart', () => import('shiki/langs/dart.mjs')],
  diff: ['diff patch', () => import('shiki/langs/diff.mjs')],
  docker: ['dockerfile containerfile', () => import('shiki/langs/docker.mjs')],
  elixir: ['ex exs', () => import('shiki/langs/elixir.mjs')],
  erlang: ['erl hrl', () => import('shiki/langs/erlang.mjs')],
  glsl: ['glsl frag vert', () => import('shiki/langs/glsl.mjs')],
  go: ['go golang', () => import('shiki/langs/go.mjs')],
  graphql: ['graphql gql', () => import('shiki/langs/graphql.mjs')],
  groovy: ['groovy gradle jenkinsfile', () => import('shiki/langs/groovy.mjs')],
  haskell: ['hs', () => import('shiki/langs/haskell.mjs')],
  hcl: ['hcl tf tfvars', () => import('shiki/langs/hcl.mjs')],
  hlsl: ['hlsl usf ush', () => import('shiki/langs/hlsl.mjs')],
  html: ['html htm', () => import('shiki/langs/html.mjs')],
  ini: ['ini cfg conf properties editorconfig', () => import('shiki/langs/ini.mjs')],
  java: ['java', () => import('shiki/langs/java.mjs')],
  jsonc: ['json jsonc', () => import('shiki/langs/jsonc.mjs')],
  jsx: ['js jsx mjs cjs javascript', () => import('shiki/langs/jsx.mjs')],
  kotlin: ['kt kts', () => import('shiki/langs/kotlin.mjs')],
  lua: ['lua', () => import('shiki/langs/lua.mjs')],
  make: ['mk makefile', () => import('shiki/langs/make.mjs')],
  markdown: ['md markdown', () => import('shiki/langs/markdown.mjs')],
  nix: ['nix', () => import('shiki/langs/nix.mjs')],
  ocaml: ['ml mli', () => import('shiki/langs/ocaml.mjs')],
  perl: ['pl pm', () => import('shiki/langs/perl.mjs')],
  php: ['php', () => import('shiki/langs/php.mjs')],
  powershell: ['ps1 psm1', () => import('shiki/langs/powershell.mjs')],
  proto: ['proto', () => import('shiki/langs/proto.mjs')],
  python: ['py pyi bzl', () => import('shiki/langs/python.mjs')],
  r: ['r', () => import('shiki/langs/r.mjs')],
  ruby: ['rb rake gemfile', () => import('shiki/langs/ruby.mjs')],
  rust: ['rs', () => import('shiki/langs/rust.mjs')],
  scala: ['scala sbt', () => import('shiki/langs/scala.mjs')],
  scss: ['scss', () => import('shiki/langs/scss.mjs')],
  shellscript: ['sh bash zsh shell console', () => import('shiki/langs/shellscript.mjs')],
  sql: ['sql', () => import('shiki/langs/sql.mjs')],
  svelte: ['svelte', () => import('shiki/langs/svelte.mjs')],
  swift: ['swift', () => import('shiki/langs/swift.mjs')],
  toml: ['toml', () => import('shiki/langs/toml.mjs')],
  tsx: ['tsx', () => import('shiki/langs/tsx.mjs')],
  typescript: ['ts mts cts', () => import('shiki/langs/typescript.mjs')],
  vue: ['vue', () => import('shiki/langs/vue.mjs')],
  xml: ['xml svg xsd csproj plist dae', () => import('shiki/langs/xml.mjs')],
  yaml: ['yaml yml', () => import('shiki/langs/yaml.mjs')],
  zig: ['zig', () => import('shiki/langs/zig.mjs')],
};

/** By the file's whole name, or else its ending, which may be a language's name. */
export function languageOf(fileName: string): string | undefined {
  const name = fileName.toLowerCase();
  const ending = name.slice(name.lastIndexOf('.') + 1);
  if (ending !== name && Object.hasOwn(LANGUAGES, ending)) return ending;
  return Object.keys(LANGUAGES).find((language) =>
    LANGUAGES[language]?.[0].split(' ').some((clue) => clue === name || clue === ending),
  );
}
