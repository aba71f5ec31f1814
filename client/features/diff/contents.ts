import type { Content, FileEntry, FileView } from '../../../models/contracts/diffs.ts';
import { baseName } from '../../../models/rules/depot-path.ts';
import { textOf } from '../../../models/rules/diff-lines.ts';
import { urlOf } from '../../api/call.ts';

const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:ext-.*\n)*oid sha256:[0-9a-f]{64}\nsize (\d+)\n$/;

export function downloadUrl(depot: string, file: FileView, entry: FileEntry): string {
  return urlOf('GET /depots/:name/contents/:id', {
    params: { name: depot, id: entry.id },
    query: { filename: baseName(file.path) },
  });
}

/** The size of the file that a Git LFS pointer stands for, or null for any other content. */
export function sizeInLfs(content: Content | null): number | null {
  const [, size] = LFS_POINTER.exec(textOf(content)) ?? [];
  return size === undefined ? null : Number(size);
}
