import type { FileDiff, FileView } from '../../../../models/contracts/diffs.ts';
import { type Side, textOf } from '../../../../models/rules/diff-lines.ts';
import { sizeInLfs } from '../contents.ts';

const BITMAP = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i;
const SVG = /\.svg$/i;

/** What kind of picture one side is, if it is one. */
export function pictureOn(file: FileView, diff: FileDiff, side: Side): 'bitmap' | 'svg' | null {
  const path = side === 'left' ? (file.fromPath ?? file.path) : file.path;
  const content = diff[side];
  if (file[side]?.kind === 'symlink' || sizeInLfs(content) !== null) return null;
  if (SVG.test(path) && textOf(content) !== '') return 'svg';
  return BITMAP.test(path) && content?.format === 'binary' ? 'bitmap' : null;
}

/** Whether there is a changed picture to show. */
export function isPicture(file: FileView, diff: FileDiff): boolean {
  if (file.left?.id === file.right?.id) return false;
  return Boolean(pictureOn(file, diff, 'left') ?? pictureOn(file, diff, 'right'));
}
