// The grammars' packages hold far more than is used, so the build copies these files out of them.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Grammar } from '../../models/rules/repositories/code/grammars.ts';

export function packagedGrammar(grammar: Grammar): { file: string; licence: string } {
  const { resolve } = createRequire(import.meta.url);
  const [manifest, folder] =
    grammar === 'c'
      ? [resolve('tree-sitter-c/package.json'), '.']
      : [resolve('@vscode/tree-sitter-wasm/package.json'), 'wasm'];
  const root = dirname(manifest);
  const file = join(root, folder, `tree-sitter-${grammar}.wasm`);
  return { file, licence: join(root, 'LICENSE') };
}

/** From `dist/server`. */
export function builtGrammar(grammar: Grammar): string {
  return `grammars/${grammar}.wasm`;
}
