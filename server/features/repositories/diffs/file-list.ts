import { createHash } from 'node:crypto';
import type { FileList, FileView } from '../../../../models/contracts/repositories/diffs.ts';
import {
  type BranchRef,
  branchRoot,
  toDepotFile,
} from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import type { ChangedFile } from '../../../depot/depot.ts';
import type { ComparedFile } from './versions.ts';

/** Names a file in links, and in the context of a comment on it. */
export function anchorOf(depotFile: string): string {
  return createHash('md5').update(depotFile).digest('hex');
}

function typeOf(file: ChangedFile): FileView['type'] {
  const kind = (file.right ?? file.left)?.kind;
  if (kind === 'symlink' || kind === 'submodule') return kind;
  return file.lines ? 'text' : 'binary';
}

function presentFile(place: BranchRef, file: ComparedFile): FileView {
  const { path, fromPath, action, left, right, lines, generated, ...comparison } = file;
  const depotFile = toDepotFile(place, path);
  return {
    depotFile,
    path,
    anchor: anchorOf(depotFile),
    action,
    ...(fromPath === null ? {} : { fromFile: toDepotFile(place, fromPath), fromPath }),
    type: typeOf(file),
    ...(generated === undefined ? {} : { generated }),
    digest: right?.id ?? null,
    added: lines?.added ?? 0,
    removed: lines?.removed ?? 0,
    left,
    right,
    ...comparison,
  };
}

export function presentFiles(
  { app }: Context,
  place: BranchRef,
  files: readonly ComparedFile[],
  max = app.settings.p4.max_changelist_files,
): FileList {
  return {
    root: branchRoot(place),
    limited: files.length > max,
    files: files.slice(0, max).map((file) => presentFile(place, file)),
  };
}
