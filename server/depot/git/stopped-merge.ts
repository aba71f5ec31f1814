// Sorts the conflicts of a merge into texts with markers, and files of which one side is taken.
import type { MergeSide, PlacedFile } from '../../../models/contracts/editing/resolutions.ts';
import type { FileEntry } from '../../../models/contracts/repositories/diffs.ts';
import { MERGE_CLOSING, MERGE_OPENING } from '../../../models/rules/editing/conflict-markers.ts';
import { liesAtOrUnder } from '../../../models/rules/reviews/merge-conflicts.ts';
import type { StoppedMerge, Tree } from '../depot.ts';
import type { Git } from './git.ts';
import { type Merged, type Stage, withoutSide } from './merge-output.ts';
import { fileAt } from './reading/compare.ts';
import { pointersAmong } from './reading/lfs-pointers.ts';
import type { ObjectReader } from './reading/object-reader.ts';
import { writeTree } from './writes.ts';

/** `ours` and `theirs` are the commits that were merged, by which Git labels its markers. */
interface Merge extends Record<MergeSide, string> {
  git: Git;
  objects: ObjectReader;
  maxBytes: number;
}

/** What Git reports of paths that must be decided together. */
interface Group {
  paths: string[];
  types: string[];
  stages: Stage[];
}

type Sides = Record<MergeSide, PlacedFile[]>;

const STAGES = { ours: '2', theirs: '3' };
const KINDS: Record<string, FileEntry['kind']> = {
  '100755': 'executable',
  '120000': 'symlink',
  '160000': 'submodule',
};

const CONTENTS = 'CONFLICT (contents)';
const IN_RENAMED_FOLDER = 'CONFLICT (directory rename suggested)';

/** As Latin-1 reads the bytes. */
const UTF8_BOM = '\xef\xbb\xbf';

function groupsOf(merge: Merge, { stages, notes }: Merged): Group[] {
  const parts: Group[] = [
    ...notes.map(({ paths, type }) => ({ paths, types: [type], stages: [] })),
    ...stages.map((stage) => ({ paths: [stage.path], types: [], stages: [stage] })),
  ];
  const plain = ({ paths }: Group): string[] => paths.map((path) => withoutSide(path, merge));
  const reaches = (one: Group, other: Group): boolean => {
    const above = new Set(plain(other));
    return plain(one).some((path) => liesAtOrUnder(path, above));
  };

  let groups: Group[] = [];
  for (const part of parts) {
    const linked = groups.filter((group) => reaches(group, part) || reaches(part, group));
    const all = [...linked, part];
    groups = groups.filter((group) => !linked.includes(group));
    groups.push({
      paths: [...new Set(all.flatMap(({ paths }) => paths))],
      types: all.flatMap(({ types }) => types),
      stages: all.flatMap((group) => group.stages),
    });
  }
  return groups;
}

async function hasMarkers({ objects, theirs }: Merge, { id, kind }: FileEntry): Promise<boolean> {
  return kind !== 'submodule' && (await objects.read(id)).includes(`>>>>>>> ${theirs}`);
}

/** As `git checkout --ours` or `--theirs` gives. Null if that would be a text with markers. */
async function filesOf(merge: Merge, group: Group, side: MergeSide): Promise<PlacedFile[] | null> {
  // Git merges the contents of a renamed file first, and stages the result, markers and all.
  const mayBeMerged = group.types.some((type) => type.includes('rename'));
  const files: PlacedFile[] = [];
  for (const { id, mode, path: staged } of group.stages.filter(
    (one) => one.stage === STAGES[side],
  )) {
    const path = withoutSide(staged, merge);
    const entry = { id, kind: KINDS[mode] ?? 'file' };
    const isSpoilt = mayBeMerged && (await hasMarkers(merge, entry));
    const own = isSpoilt ? await fileAt(merge.git, merge[side], path) : entry;
    if (!own) return null;
    files.push({ path, id: own.id, kind: own.kind });
  }
  return files;
}

/** One side renamed a folder, and the other put a file in it. The choice is where that file goes. */
async function placesOf(merge: Merge, tree: Tree, { paths }: Group): Promise<Sides | null> {
  const [moved = '', old = ''] = paths;
  const entry = await fileAt(merge.git, tree, moved);
  if (!entry || (await fileAt(merge.git, tree, old))) return null;
  const at = (path: string): PlacedFile[] => [{ path, id: entry.id, kind: entry.kind }];
  const isOurs = (await fileAt(merge.git, merge.ours, old)) !== null;
  return { ours: at(isOurs ? old : moved), theirs: at(isOurs ? moved : old) };
}

async function sidesOf(merge: Merge, tree: Tree, group: Group): Promise<Sides | null> {
  const { paths, types, stages } = group;
  // A name that is not UTF-8 could not be written back.
  if (paths.some((path) => path.includes('\uFFFD'))) return null;
  if (`${types}` === IN_RENAMED_FOLDER) return placesOf(merge, tree, group);
  if (stages.length === 0 || types.some((type) => type.includes('directory rename'))) return null;
  const ours = await filesOf(merge, group, 'ours');
  const theirs = await filesOf(merge, group, 'theirs');
  return ours && theirs && { ours, theirs };
}

/** Gives Git's markers the editor's labels and length. Null if the text has none. */
function relabelled(text: string, { ours, theirs }: Merge): string | null {
  const conflict = new RegExp(`^(<+) ${ours}(?::.*)?(\r?\n)[^]*?^>+ ${theirs}(?::.*)?\r?\n`, 'gm');
  const result = text.replace(conflict, (whole: string, opening: string, ending: string) => {
    const lines = whole.split(/(?<=\n)/).slice(1, -1);
    const divider = lines.indexOf('='.repeat(opening.length) + ending);
    const body = lines.with(divider, `=======${ending}`).join('');
    return MERGE_OPENING.replace('\n', ending) + body + MERGE_CLOSING.replace('\n', ending);
  });
  if (result === text) return null;
  // In a conflict on the first line, the byte order mark has moved behind the markers.
  const hasMovedBom = result.startsWith('<') && result.split('\n', 2)[1]?.startsWith(UTF8_BOM);
  return hasMovedBom ? UTF8_BOM + result.replaceAll(`\n${UTF8_BOM}`, '\n') : result;
}

/** The file with markers, if editing it is all that the conflict takes. */
async function markedText(merge: Merge, tree: Tree, group: Group): Promise<Buffer | null> {
  const { git, objects, maxBytes } = merge;
  const { paths, types, stages } = group;
  if (paths.length > 1 || types.some((type) => type !== CONTENTS)) return null;
  // Two added files can differ in mode too, which a text does not show.
  if (stages.length === 2 && stages[0]?.mode !== stages[1]?.mode) return null;
  const entry = await fileAt(git, tree, paths[0] ?? '');
  const ids = stages.map(({ id }) => id);
  if (!entry || ids.includes(entry.id) || (await pointersAmong(objects, ids)).size > 0) return null;
  if (((await objects.info(entry.id))?.size ?? Infinity) > maxBytes) return null;
  const text = relabelled((await objects.read(entry.id)).toString('latin1'), merge);
  return text === null ? null : Buffer.from(text, 'latin1');
}

export async function describeStop(merge: Merge, merged: Merged): Promise<StoppedMerge> {
  const stopped: Omit<StoppedMerge, 'tree'> = { conflicts: [], unclear: [] };
  const contents = new Map<string, Buffer | null>();
  for (const group of groupsOf(merge, merged)) {
    const paths = [...new Set(group.paths.map((path) => withoutSide(path, merge)))];
    const sides = await sidesOf(merge, merged.tree, group);
    if (!sides) {
      stopped.unclear.push(...paths);
      continue;
    }
    const text = await markedText(merge, merged.tree, group);
    if (text) contents.set(paths[0] ?? '', text);
    // Either choice puts its files at their real paths.
    for (const path of group.paths) if (!paths.includes(path)) contents.set(path, null);
    stopped.conflicts.push({ paths, ...sides, isMarked: text !== null });
  }
  return { ...stopped, tree: await writeTree(merge.git, merged.tree, contents) };
}
