import type { FileView } from '../../../models/contracts/repositories/diffs.ts';

/** A row of the tree. A folder's path ends in a slash, so it differs from any file's. */
export type Entry = { path: string; depth: number } & ({ name: string } | { file: FileView });

interface Folder {
  files: FileView[];
  folders: Map<string, Folder>;
}

function treeOf(files: readonly FileView[]): Folder {
  const root: Folder = { files: [], folders: new Map() };
  for (const file of files) {
    let folder = root;
    for (const name of file.path.split('/').slice(0, -1).filter(Boolean)) {
      const child = folder.folders.get(name) ?? { files: [], folders: new Map() };
      folder.folders.set(name, child);
      folder = child;
    }
    folder.files.push(file);
  }
  return root;
}

/** The tree's rows. A folder that holds only another folder shares its row. */
export function entriesOf(files: readonly FileView[], closed: ReadonlySet<string>): Entry[] {
  function folderRows(name: string, folder: Folder, parent: string, depth: number): Entry[] {
    const [only, second] = folder.folders;
    if (only && !second && folder.files.length === 0) {
      return folderRows(`${name}/${only[0]}`, only[1], parent, depth);
    }
    const path = `${parent}${name}/`;
    return [{ path, depth, name }, ...(closed.has(path) ? [] : contents(folder, path, depth + 1))];
  }

  function contents(folder: Folder, path: string, depth: number): Entry[] {
    return [
      ...folder.files.map((file) => ({ path: file.path, depth, file })),
      ...[...folder.folders].flatMap(([name, child]) => folderRows(name, child, path, depth)),
    ];
  }

  return contents(treeOf(files), '', 0);
}
