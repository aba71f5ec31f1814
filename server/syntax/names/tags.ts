// A file's definitions, and the parts of it that are not code.
import { type Node, Query, type QueryMatch } from 'web-tree-sitter';
import type { SymbolKind } from '../../../models/contracts/repositories/code.ts';
import type { Range } from '../../../models/contracts/repositories/diffs.ts';
import { type Grammar, grammarOf } from '../../../models/rules/repositories/code/grammars.ts';
import type { Parsed } from '../budget.ts';
import { languageFor, type ParsedFile, withTree } from '../parse.ts';
import { COMMENTS, IMPORTS, QUERIES, STRINGS, WRAPPERS } from './queries.ts';

/** Its range is the whole definition, in UTF-16 units. */
export interface Tag extends Range {
  name: string;
  kind: SymbolKind | 'scope';
  nameStart: number;
  line: number;
  lastLine: number;
  /** The names of what holds it, with dots between them. */
  within: string | null;
  /** It stands inside a function. */
  isLocal: boolean;
}

/** Each list is in the order of the text. */
export interface Tags {
  definitions: Tag[];
  comments: Range[];
  strings: Range[];
  imports: Range[];
}

const KINDS: readonly string[] = ['function', 'type', 'value', 'scope'];

/** CommonJS binds these names, and defines nothing by them. */
const REQUIRE = /^\s*=\s*require\(/;
const NO_NAMES = ['exports'];

/** In `class API Name {`, a macro would make the grammar read a function. */
const EXPORT_MACRO = /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?= \w+\s*(?:final\b|\{|:[^:]))/g;

const queries = new Map<Grammar, Query>();

async function queryFor(grammar: Grammar, source: string): Promise<Query> {
  const language = await languageFor(grammar);
  const query = queries.get(grammar) ?? new Query(language, source);
  queries.set(grammar, query);
  return query;
}

/** The plain name in a declarator or a type, such as `*Cache::find(int)`, and what qualifies it. */
function unwrap(outer: Node): { name: Node; owner: string | undefined } {
  let name = outer;
  let owner: string | undefined;
  while (!/^(destructor|operator)_name$/.test(name.type)) {
    const scope = name.childForFieldName('scope');
    if (scope) owner = unwrap(scope).name.text;
    const inner =
      name.childForFieldName('declarator') ??
      name.childForFieldName('name') ??
      name.childForFieldName('type') ??
      name.lastNamedChild;
    if (!inner) break;
    name = inner;
  }
  return { name, owner };
}

/** In Rust these stand before an item, and not inside it. */
function withAttributes(node: Node): Node {
  const before = node.previousNamedSibling;
  return before?.type === 'attribute_item' ? withAttributes(before) : node;
}

function tagOf({ captures }: QueryMatch, text: string): Tag[] {
  const captured = (name: string): Node | undefined =>
    captures.find((one) => one.name === name)?.node;
  const [named, receiver] = [captured('name'), captured('owner')];
  const definition = captures.find(({ name }) => KINDS.includes(name));
  if (!named || !definition) return [];

  const { name, owner } = unwrap(named);
  const { node } = definition;
  if (NO_NAMES.includes(name.text) || name.text === '') return [];
  if (REQUIRE.test(text.slice(name.endIndex, name.endIndex + 20))) return [];
  const { parent } = node;
  const whole = parent && WRAPPERS.includes(parent.type) ? parent : node;
  const { row, column } = whole.endPosition;
  return [
    {
      name: name.text,
      kind: definition.name as Tag['kind'],
      nameStart: name.startIndex,
      line: name.startPosition.row + 1,
      lastLine: column === 0 ? row : row + 1,
      start: withAttributes(whole).startIndex,
      end: whole.endIndex,
      within: (receiver ? unwrap(receiver).name.text : owner) ?? null,
      isLocal: false,
    },
  ];
}

/** Several patterns can match one name on one line. A value is the least that can be said. */
function withoutRepeats(tags: readonly Tag[]): Tag[] {
  const kept = new Map<string, Tag>();
  for (const tag of tags) {
    const key = `${tag.line} ${tag.kind === 'scope'} ${tag.name}`;
    const earlier = kept.get(key);
    const isOverload = earlier && earlier.end <= tag.start;
    if (isOverload) kept.set(`${key} ${tag.start}`, tag);
    else if (!earlier || earlier.kind === 'value') kept.set(key, tag);
  }
  return [...kept.values()];
}

function nested(text: string, tags: readonly Tag[]): Tag[] {
  const open: Tag[] = [];
  const ordered = tags.toSorted((one, other) => one.start - other.start || other.end - one.end);
  return ordered.map((tag) => {
    // In `a = b = function c() {}`, the three stand beside each other.
    const isAlias = ({ kind, nameStart }: Tag): boolean =>
      kind === 'function' && !text.slice(nameStart, tag.start).includes('(');
    const holds = (outer: Tag): boolean =>
      outer.end > tag.end || (outer.end === tag.end && outer.start < tag.start && !isAlias(outer));
    while (open.length > 0 && !holds(open.at(-1) as Tag)) open.pop();
    const holder = open.at(-1);
    const within = [holder?.within, holder?.name, tag.within].filter(Boolean).join('.') || null;
    const isLocal = holder !== undefined && (holder.isLocal || holder.kind === 'function');
    const placed = { ...tag, within, isLocal };
    open.push(placed);
    return placed;
  });
}

function tagsIn({ tree, text, isOverdue }: ParsedFile, query: Query): Tags {
  const root = tree.rootNode;
  const rangesOf = (types: string[]): Range[] =>
    root.descendantsOfType(types).map((node) => ({
      start: node.startIndex,
      end: node.endIndex,
    }));
  const matches = query.matches(root, { progressCallback: isOverdue });
  return {
    definitions: nested(text, withoutRepeats(matches.flatMap((match) => tagOf(match, text)))),
    comments: rangesOf(COMMENTS),
    strings: rangesOf(STRINGS),
    imports: rangesOf(IMPORTS),
  };
}

export async function tagsOf(path: string, text: string): Promise<Parsed<Tags>> {
  const grammar = grammarOf(path);
  const source = grammar && QUERIES[grammar];
  if (!source) return { skipped: 'language' };
  // Compiling a query takes up to a second, which is not the file's to pay.
  const query = await queryFor(grammar, source);
  const content =
    grammar === 'cpp' ? text.replace(EXPORT_MACRO, (macro) => ' '.repeat(macro.length)) : text;
  return withTree({ path, content }, (file) => tagsIn(file, query));
}
