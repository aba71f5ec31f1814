// What `git merge-tree --write-tree --messages -z` prints.
import type { Tree } from '../depot.ts';

/** One version of a file that conflicts. Stage 1 is the base's, 2 and 3 are the sides'. */
export interface Stage {
  path: string;
  mode: string;
  id: string;
  stage: string;
}

/** What Git says of a conflict. Its `type` is stable, such as `CONFLICT (rename/rename)`. */
interface Note {
  paths: string[];
  type: string;
}

export interface Merged {
  /** With markers, where texts conflict. */
  tree: Tree;
  isClean: boolean;
  stages: Stage[];
  notes: Note[];
}

export function parseStage(entry: string): Stage {
  const [mode = '', id = '', stage = ''] = entry.split(/[ \t]/, 3);
  return { mode, id, stage, path: entry.slice(entry.indexOf('\t') + 1) };
}

export function parseMerge(output: string): Omit<Merged, 'isClean'> {
  const [tree = '', ...fields] = output.split('\0');
  const gap = fields.indexOf('');
  const notes: Note[] = [];
  // Each message is a count, that many paths, a type and a text. Free text may follow the last.
  for (let at = gap + 1; /^\d+$/.test(fields[at] ?? ''); ) {
    const end = at + 1 + Number(fields[at]);
    const type = fields[end] ?? '';
    if (type.startsWith('CONFLICT')) notes.push({ paths: fields.slice(at + 1, end), type });
    at = end + 2;
  }
  return { tree, stages: fields.slice(0, gap).map(parseStage), notes };
}

/** A file that clashes with a folder, or with a file of another kind, is put at `<name>~<side>`. */
export function withoutSide(path: string, sides: { ours: string; theirs: string }): string {
  return path.replace(new RegExp(`~(${sides.ours}|${sides.theirs})$`), '');
}
