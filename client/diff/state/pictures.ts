import type { FileDiff, FileView } from '../../../models/contracts/repositories/diffs.ts';
import { type Side, textOf } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { modelFormatOf } from '../../ui/model-viewer/formats.ts';
import { sizeInLfs } from './contents.ts';

const BITMAP = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i;
const SVG = /\.svg$/i;

export function isBitmap(path: string): boolean {
  return BITMAP.test(path);
}

/** As an image, an SVG runs no script and fetches nothing. */
export function svgSource(text: string): string {
  const wellFormed = text.replace(/\p{Surrogate}/gu, '\uFFFD');
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(wellFormed)}`;
}

export function pathOn(file: FileView, side: Side): string {
  return side === 'left' ? (file.fromPath ?? file.path) : file.path;
}

/** What kind of picture one side is, if it is one. */
export function pictureOn(
  file: FileView,
  diff: FileDiff,
  side: Side,
): 'bitmap' | 'svg' | 'model' | null {
  const path = pathOn(file, side);
  const content = diff[side];
  if (file[side]?.kind === 'symlink' || sizeInLfs(content) !== null) return null;
  if (modelFormatOf(path, content)) return 'model';
  if (SVG.test(path) && textOf(content) !== '') return 'svg';
  return isBitmap(path) && content?.format === 'binary' ? 'bitmap' : null;
}

/** Whether there is a changed picture to show. A 3D model counts as one. */
export function isPicture(file: FileView, diff: FileDiff): boolean {
  if (file.left?.id === file.right?.id) return false;
  return Boolean(pictureOn(file, diff, 'left') ?? pictureOn(file, diff, 'right'));
}

export function isModel(file: FileView, diff: FileDiff): boolean {
  return (pictureOn(file, diff, 'right') ?? pictureOn(file, diff, 'left')) === 'model';
}
