import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { GRAMMARS } from '../../models/rules/repositories/code/grammars.ts';
import { builtGrammar, packagedGrammar } from '../../server/syntax/grammar-files.ts';

/** Puts tree-sitter's grammars beside the built server, with their licences. */
export function grammars(): Plugin {
  return {
    name: 'grammars',
    generateBundle(): void {
      const licences = new Set<string>();
      for (const grammar of GRAMMARS) {
        const { file, licence } = packagedGrammar(grammar);
        const source = readFileSync(file);
        this.emitFile({ type: 'asset', fileName: builtGrammar(grammar), source });
        licences.add(readFileSync(licence, 'utf8'));
      }
      const source = [...licences].join('\n\n');
      this.emitFile({ type: 'asset', fileName: 'grammars/LICENSE', source });
    },
  };
}
