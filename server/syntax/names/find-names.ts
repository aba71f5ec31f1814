import { LRUCache } from 'lru-cache';
import type { Definition, Reference } from '../../../models/contracts/repositories/code.ts';
import type { Range } from '../../../models/contracts/repositories/diffs.ts';
import { excerptOf } from '../../../models/rules/repositories/code/excerpts.ts';
import { grammarOf } from '../../../models/rules/repositories/code/grammars.ts';
import { keyOf, wholeWords } from '../../../models/rules/repositories/code/names.ts';
import type { Parsed } from '../budget.ts';
import { readSome, type SourceFile } from './batches.ts';
import { type Tag, type Tags, tagsOf } from './tags.ts';

const OPENING_LINES = 8;
const OPENING_LENGTH = 800;
/** For one word in one file. */
const MAX_LINES = 200;

interface Uses {
  definitions: Definition[];
  references: Reference[];
  isCut: boolean;
}

export interface FileUses {
  byWord: Map<string, Uses>;
  /** It holds one of the words, and its parser was stopped. */
  isUnparsed: boolean;
}

const NO_TAGS: Tags = { definitions: [], comments: [], strings: [], imports: [] };

/** By grammar and content id, so none goes stale. */
const cachedTags = new LRUCache<string, Tags>({
  maxSize: 300_000,
  sizeCalculation: (tags) => Object.values(tags).reduce((sum, { length }) => sum + length, 1),
});

async function tagsFor(
  { id, path, isUnparsable }: SourceFile,
  text: string,
): Promise<Parsed<Tags>> {
  if (isUnparsable) return { skipped: 'time' };
  const key = `${grammarOf(path)} ${id}`;
  const value = cachedTags.get(key);
  const tags = value ? { value } : await tagsOf(path, text);
  if ('value' in tags) cachedTags.set(key, tags.value);
  return tags;
}

/** For ranges in the order of their starts, and offsets that are asked about in order too. */
function coverageOf(ranges: readonly Range[]): (offset: number) => boolean {
  let next = 0;
  return (offset) => {
    while ((ranges[next]?.end ?? Infinity) <= offset) next += 1;
    return (ranges[next]?.start ?? Infinity) <= offset;
  };
}

function openingOf(text: string, { start, end }: Tag): string {
  const from = Math.max(text.lastIndexOf('\n', start) + 1, start - OPENING_LENGTH / 4);
  const lines = text.slice(from, Math.min(end, from + OPENING_LENGTH)).split(/\r?\n/);
  const indent = /^\s*/.exec(lines[0] ?? '')?.[0] ?? '';
  return lines
    .slice(0, OPENING_LINES)
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n')
    .trimEnd();
}

function holderAt({ definitions }: Tags, offset: number): string | null {
  const holder = definitions.findLast(({ start, end }) => start <= offset && offset < end);
  return holder ? [holder.within, holder.name].filter(Boolean).join('.') : null;
}

function usesIn(path: string, text: string, tags: Tags, words: RegExp): Map<string, Uses> {
  const inComment = coverageOf(tags.comments);
  const inString = coverageOf(tags.strings);
  const inImport = coverageOf(tags.imports);
  const byWordStart = new Map(
    tags.definitions
      .filter(({ kind }) => kind !== 'scope')
      .map((tag) => [tag.nameStart + tag.name.lastIndexOf(keyOf(tag.name)), tag]),
  );
  const byWord = new Map<string, Uses>();
  let lineStart = 0;

  for (const [index, whole] of text.split('\n').entries()) {
    const line = index + 1;
    for (const { 0: word, index: column } of whole.matchAll(words)) {
      const offset = lineStart + column;
      const tag = byWordStart.get(offset);
      if (!tag && (inComment(offset) || inString(offset))) continue;
      const uses = byWord.get(word) ?? { definitions: [], references: [], isCut: false };
      byWord.set(word, uses);
      const list = tag ? uses.definitions : uses.references;
      if (list.at(-1)?.line === line || uses.definitions.at(-1)?.line === line) continue;
      uses.isCut ||= list.length === MAX_LINES;
      if (list.length === MAX_LINES) continue;

      const match = {
        path,
        line,
        ...excerptOf(whole, [{ start: column, end: column + word.length }]),
      };
      if (tag && tag.kind !== 'scope') {
        const { kind, within } = tag;
        uses.definitions.push({ ...match, kind, within, opening: openingOf(text, tag) });
      } else {
        uses.references.push({
          ...match,
          within: holderAt(tags, offset),
          isImport: inImport(offset),
        });
      }
    }
    lineStart += whole.length + 1;
  }
  return byWord;
}

/** Where each word is defined and used. Without a grammar, every whole word counts as a use. */
export function findNames(input: { words: string[]; files: SourceFile[] }): Promise<FileUses[]> {
  const words = wholeWords(input.words);
  return readSome(input.files, async (file, text) => {
    if (text.search(words) < 0) return { byWord: new Map(), isUnparsed: false };
    const tags = await tagsFor(file, text);
    return {
      byWord: usesIn(file.path, text, 'value' in tags ? tags.value : NO_TAGS, words),
      isUnparsed: 'skipped' in tags && tags.skipped !== 'language',
    };
  });
}
