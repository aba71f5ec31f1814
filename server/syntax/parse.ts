// Parses a file under a budget. Only jobs call this, so it runs in a worker thread.
import { join } from 'node:path';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { type Grammar, grammarOf } from '../../models/rules/repositories/code/grammars.ts';
import { packageRoot } from '../core/package.ts';
import { decodeFile } from '../core/text.ts';
import { MAX_PARSED_BYTES, PARSE_MS, type Parsed, type Source } from './budget.ts';
import { builtGrammar, packagedGrammar } from './grammar-files.ts';

export interface ParsedFile {
  /** Its offsets and columns are in UTF-16 units of `text`. */
  tree: Tree;
  text: string;
  grammar: Grammar;
  /** Whether the file's time is used up, for whatever walks the tree. */
  isOverdue(): boolean;
}

let runtime: Promise<void> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

async function newParser(grammar: Grammar): Promise<Parser> {
  runtime ??= Parser.init();
  await runtime;
  // In a thread, the loader of the sources adds a query to the URL.
  const file = new URL(import.meta.url).pathname.endsWith('.ts')
    ? packagedGrammar(grammar).file
    : join(packageRoot, 'dist/server', builtGrammar(grammar));
  return new Parser().setLanguage(await Language.load(file));
}

function parserFor(grammar: Grammar): Promise<Parser> {
  const parser = parsers.get(grammar) ?? newParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

export async function languageFor(grammar: Grammar): Promise<Language> {
  return (await parserFor(grammar)).language as Language;
}

/** Null for a binary file. */
export function textOf(content: Source['content']): string | null {
  if (typeof content === 'string') return content;
  // A buffer arrives in a thread as a plain array of bytes.
  const decoded = decodeFile(Buffer.from(content.buffer, content.byteOffset, content.length));
  return decoded.format === 'text' ? decoded.text : null;
}

/** What `read` makes of a file's tree. The tree is freed then, so the result may hold no node. */
export async function withTree<Value>(
  { path, content }: Source,
  read: (file: ParsedFile) => Value,
  budgetMs = PARSE_MS,
): Promise<Parsed<Value>> {
  const grammar = grammarOf(path);
  if (!grammar) return { skipped: 'language' };
  if (content.length > MAX_PARSED_BYTES) return { skipped: 'size' };
  const text = textOf(content);
  if (text === null) return { skipped: 'language' };

  const parser = await parserFor(grammar);
  const deadline = performance.now() + budgetMs;
  const isOverdue = (): boolean => performance.now() > deadline;
  const tree = parser.parse(text, null, { progressCallback: isOverdue });
  if (!tree) {
    // Otherwise the next file would go on where this one stopped.
    parser.reset();
    return { skipped: 'time' };
  }
  try {
    const value = read({ tree, text, grammar, isOverdue });
    return isOverdue() ? { skipped: 'time' } : { value };
  } finally {
    tree.delete();
  }
}
