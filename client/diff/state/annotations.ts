import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { Thread } from '../../../models/rules/comments/threads.ts';
import type { LineAddress } from '../../../models/rules/repositories/diffs/diff-lines.ts';

/** Something to draw under a line. The viewer makes room for it, and a slot draws it. */
export interface Annotation {
  /** The depot path of its file. */
  file: string;
  /** Empty where it belongs to the file as a whole. */
  address: LineAddress;
  /** A thread can be linked to, and is held back if it arrives while the diff is being read. */
  thread?: Thread;
}

export type AnnotationsByFile = ReadonlyMap<FileView, Annotation[]>;

/** Files by depot path. A file's present path wins over another's former one. */
export function filesByPath(files: readonly FileView[]): Map<string | undefined, FileView> {
  return new Map([
    ...files.map((file) => [file.fromFile, file] as const),
    ...files.map((file) => [file.depotFile, file] as const),
  ]);
}

/** Leaves out annotations on files that are not in the diff. */
export function groupByFile(
  files: readonly FileView[],
  annotations: readonly Annotation[],
): AnnotationsByFile {
  const fileAt = filesByPath(files);
  const groups = new Map<FileView, Annotation[]>();
  for (const annotation of annotations) {
    const file = fileAt.get(annotation.file);
    if (file) groups.set(file, [...(groups.get(file) ?? []), annotation]);
  }
  return groups;
}

export function holdsComment({ thread }: Annotation, id: number | undefined): boolean {
  if (!thread) return false;
  return thread.root.id === id || thread.replies.some((reply) => reply.id === id);
}
