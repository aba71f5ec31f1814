import { isName, keyOf, wordsIn } from '../../../models/rules/repositories/code/names.ts';
import { readSome, type SourceFile } from './batches.ts';
import { filterOf, keyFor } from './name-filter.ts';
import { tagsOf } from './tags.ts';

export interface IndexEntry {
  filter: Uint8Array;
  isUnparsable: boolean;
}

export function indexFiles({ files }: { files: SourceFile[] }): Promise<IndexEntry[]> {
  return readSome(files, async ({ path, isUnparsable }, text) => {
    const tags = isUnparsable ? { skipped: 'time' } : await tagsOf(path, text, false);
    const definitions = 'value' in tags ? tags.value.definitions : [];
    const defined = definitions
      .filter(({ kind }) => kind !== 'scope')
      .map(({ name }) => keyOf(name));
    const filter = filterOf([
      ...[...new Set(wordsIn(text))].filter(isName).map((word) => keyFor('word', word)),
      ...[...new Set(defined)].map((word) => keyFor('definition', word)),
    ]);
    return { filter, isUnparsable: 'skipped' in tags && tags.skipped === 'time' };
  });
}
