import { isName, keyOf, wordsIn } from '../../../models/rules/repositories/code/names.ts';
import { readSome, type SourceFile } from './batches.ts';
import { filterOf, keyFor } from './name-filter.ts';
import { type Tags, tagsOf } from './tags.ts';

export interface IndexEntry {
  filter: Uint8Array;
  isUnparsable: boolean;
}

/** Comments and strings hold no references, and nearly half of a file's different words. */
function codeIn(text: string, { comments, strings }: Tags): string {
  let code = '';
  let done = 0;
  for (const { start, end } of [...comments, ...strings].sort((a, b) => a.start - b.start)) {
    code += `${text.slice(done, start)} `;
    done = Math.max(done, end);
  }
  return code + text.slice(done);
}

export function indexFiles({ files }: { files: SourceFile[] }): Promise<IndexEntry[]> {
  return readSome(files, async ({ path, isUnparsable }, text) => {
    const tags = isUnparsable ? { skipped: 'time' } : await tagsOf(path, text);
    const defined = ('value' in tags ? tags.value.definitions : [])
      .filter(({ kind }) => kind !== 'scope')
      .map(({ name }) => keyOf(name));
    const words = wordsIn('value' in tags ? codeIn(text, tags.value) : text);
    const filter = filterOf([
      ...[...new Set([...words, ...defined])].filter(isName).map((word) => keyFor('word', word)),
      ...[...new Set(defined)].map((word) => keyFor('definition', word)),
    ]);
    return { filter, isUnparsable: 'skipped' in tags && tags.skipped === 'time' };
  });
}
