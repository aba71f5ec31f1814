/** The tree-sitter grammars that the server has, with their files' extensions. */
export const EXTENSIONS = {
  bash: ['sh', 'bash'],
  c: ['c'],
  'c-sharp': ['cs'],
  // A header may be C or C++, and this grammar reads both.
  cpp: ['cc', 'cpp', 'cxx', 'c++', 'h', 'hh', 'hpp', 'hxx', 'h++', 'inl', 'ipp'],
  css: ['css'],
  go: ['go'],
  java: ['java'],
  javascript: ['js', 'jsx', 'mjs', 'cjs'],
  php: ['php'],
  python: ['py', 'pyi', 'pyw'],
  ruby: ['rb', 'rake'],
  rust: ['rs'],
  tsx: ['tsx'],
  typescript: ['ts', 'mts', 'cts'],
};

export type Grammar = keyof typeof EXTENSIONS;
export const GRAMMARS = Object.keys(EXTENSIONS) as Grammar[];

const BY_EXTENSION = new Map(
  GRAMMARS.flatMap((grammar) => EXTENSIONS[grammar].map((one) => [one, grammar] as const)),
);

/** In lower case, without the dot. Empty if the file has none. */
export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function grammarOf(path: string): Grammar | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}
