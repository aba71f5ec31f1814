import { t } from 'i18next';
import type { FilePage } from '../../../../models/contracts/repositories/files.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { extensionOf, isMarkdown } from '../../../../models/rules/repositories/media.ts';
import { sizeInLfs } from '../../../diff/state/contents.ts';
import { isBitmap } from '../../../diff/state/pictures.ts';
import { kindOfFile } from '../../../ui/markdown/Embed.tsx';
import { modelFormatOf } from '../../../ui/model-viewer/formats.ts';
import { sizeLabel } from './sizes.ts';

export type PreviewKind = 'bitmap' | 'svg' | 'video' | 'model' | 'markdown';

export function previewKindOf({ place: { path }, entry, content }: FilePage): PreviewKind | null {
  if (!content?.size || entry.kind === 'symlink' || sizeInLfs(content) !== null) return null;
  if (modelFormatOf(path, content)) return 'model';
  if (content.format === 'text') {
    if (isMarkdown(path)) return 'markdown';
    return extensionOf(path) === 'svg' ? 'svg' : null;
  }
  if (isBitmap(path)) return 'bitmap';
  return kindOfFile(path) === 'video' ? 'video' : null;
}

/** What the bar above a file says about it. */
export function factsOf({ entry, content }: FilePage, lineCount: number | null): string[] {
  const facts = content ? [sizeLabel(content.size)] : [];
  if (content?.format === 'text' && lineCount !== null) {
    const { encoding, bom } = content;
    facts.unshift(t('files.lines', { count: lineCount }));
    if (bom || encoding !== 'UTF-8') facts.push(bom ? t('diff.withBom', { encoding }) : encoding);
  }
  if (content?.lfs) facts.push(t('files.inLfs'));
  return entry.kind === 'executable' ? [...facts, t('files.executable')] : facts;
}

/** What the reader should know before the content. */
export function notesOf({ entry, content, deleted }: FilePage): string[] {
  const lfsSize = sizeInLfs(content);
  return [
    deleted && t('files.deletedFile'),
    entry.kind === 'symlink' && t('diff.notes.symlink'),
    entry.kind === 'submodule' && t('files.submodule', { commit: entry.id }),
    lfsSize !== null && t('diff.notes.lfs', { size: lfsSize }),
    content?.format === 'text' && textOf(content) === '' && t('diff.notes.empty'),
  ].filter((note) => note !== false);
}
