import type { FolderEntry, Node } from '../../browsing.ts';
import { decodeNames } from '../file-names.ts';
import { BrowsingCache } from './browsing-cache.ts';
import { pointersAmong } from './lfs-pointers.ts';
import type { ObjectReader } from './object-reader.ts';

type NamedNode = Node & { name: string };

const SPACE = 0x20;
const TYPE_BITS = 0o170000;
const OWNER_MAY_RUN = 0o100;
const KINDS = new Map<number, Node['kind']>([
  [0o040000, 'folder'],
  [0o120000, 'symlink'],
  [0o160000, 'submodule'],
]);

const trees = new BrowsingCache<NamedNode[]>(200_000);
const listings = new BrowsingCache<FolderEntry[]>(100_000);

function kindOf(mode: number): Node['kind'] {
  return KINDS.get(mode & TYPE_BITS) ?? (mode & OWNER_MAY_RUN ? 'executable' : 'file');
}

/** Each entry is `<octal mode> <name>`, a NUL, and the bytes of an id. */
function parseTree(bytes: Buffer, idLength: number): NamedNode[] {
  const nodes: NamedNode[] = [];
  for (let start = 0; start < bytes.length; ) {
    const modeEnd = bytes.indexOf(SPACE, start);
    const nameEnd = bytes.indexOf(0, modeEnd);
    if (modeEnd < 0 || nameEnd < 0) throw new Error('A tree of the depot is damaged.');
    const end = nameEnd + 1 + idLength;
    nodes.push({
      kind: kindOf(Number.parseInt(bytes.toString('ascii', start, modeEnd), 8)),
      name: decodeNames(bytes.subarray(modeEnd + 1, nameEnd)),
      id: bytes.toString('hex', nameEnd + 1, end),
    });
    start = end;
  }
  return nodes;
}

export function readTree(objects: ObjectReader, id: string): Promise<NamedNode[]> {
  return trees.obtain(id, async () => parseTree(await objects.read(id), id.length / 2));
}

export async function nodeAt(
  objects: ObjectReader,
  commit: string,
  path: string,
): Promise<Node | null> {
  const start = 'tree '.length;
  const id = (await objects.read(commit)).toString('ascii', start, start + commit.length);
  let node: Node | undefined = { id, kind: 'folder' };
  for (const name of path.split('/').filter(Boolean)) {
    if (node?.kind !== 'folder') return null;
    const children: NamedNode[] = await readTree(objects, node.id);
    node = children.find((child) => child.name === name);
  }
  return node ? { id: node.id, kind: node.kind } : null;
}

export function listFolder(objects: ObjectReader, id: string): Promise<FolderEntry[]> {
  return listings.obtain(id, async () => {
    const nodes = await readTree(objects, id);
    const ids = nodes.map((node) => node.id);
    const infos = await objects.infos(ids);
    const pointers = await pointersAmong(objects, ids, infos);
    return nodes.map((node, index) => {
      const info = infos[index];
      const size = info?.type === 'blob' ? info.size : null;
      return { ...node, size: pointers.get(node.id)?.size ?? size };
    });
  });
}

/** It goes through the cache of trees, so a new commit costs only its changed folders. */
export async function filesOf(
  objects: ObjectReader,
  commit: string,
  max: number,
): Promise<{ path: string; id: string }[] | null> {
  const files: { path: string; id: string }[] = [];
  let room = max;
  async function walk(tree: string, folder: string): Promise<void> {
    for (const { name, id, kind } of await readTree(objects, tree)) {
      if (--room < 0) return;
      if (kind === 'folder') await walk(id, `${folder}${name}/`);
      else if (kind === 'file' || kind === 'executable') files.push({ path: folder + name, id });
    }
  }
  const root = await nodeAt(objects, commit, '');
  if (root) await walk(root.id, '');
  return room < 0 ? null : files;
}
