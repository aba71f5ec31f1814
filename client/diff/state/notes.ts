import { t } from 'i18next';
import type {
  Content,
  FileDiff,
  FileEntry,
  FileView,
} from '../../../models/contracts/repositories/diffs.ts';
import { type DiffLine, textOf } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { isMessageFile } from '../../../models/rules/repositories/diffs/message-file.ts';
import { sizeInLfs } from './contents.ts';
import { isModel, isPicture } from './pictures.ts';

const SHORT_ID = 7;
const BIDI_CONTROL = /[\u202A-\u202E\u2066-\u2069]/;
const MODES: Partial<Record<FileEntry['kind'], string>> = { file: '100644', executable: '100755' };

function submoduleAt(entry: FileEntry | null): string {
  return entry?.kind === 'submodule' ? entry.id.slice(0, SHORT_ID) : t('diff.nothing');
}

function kindNotes({ left, right }: FileView): string[] {
  const kind = (right ?? left)?.kind;
  if (kind === 'submodule') {
    return [t('diff.notes.submodule', { from: submoduleAt(left), to: submoduleAt(right) })];
  }
  if (left && right && left.kind !== right.kind) {
    const [from, to] = [MODES[left.kind], MODES[right.kind]];
    if (from && to) {
      return [
        t(kind === 'executable' ? 'diff.notes.executable' : 'diff.notes.notExecutable', {
          from,
          to,
        }),
      ];
    }
    return [
      t('diff.notes.kindChanged', {
        from: t(`diff.kinds.${left.kind}`),
        to: t(`diff.kinds.${right.kind}`),
      }),
    ];
  }
  return kind === 'symlink' ? [t('diff.notes.symlink')] : [];
}

function encodingOf(content: Content | null): string | null {
  if (content?.format !== 'text') return null;
  return content.bom ? t('diff.withBom', { encoding: content.encoding }) : content.encoding;
}

function encodingNotes({ left, right }: FileDiff): string[] {
  const [from, to] = [encodingOf(left), encodingOf(right)];
  if (left?.format === 'text' && right?.format === 'text' && left.encoding === right.encoding) {
    if (left.bom !== right.bom)
      return [t(left.bom ? 'diff.notes.bomRemoved' : 'diff.notes.bomAdded')];
  }
  if (from && to && from !== to) return [t('diff.notes.encodingChanged', { from, to })];
  const encoding = to ?? from;
  return encoding && encoding !== 'UTF-8' ? [t('diff.notes.encoding', { encoding })] : [];
}

export function usesCodePage({ left, right }: FileDiff): boolean {
  return [left, right].some((side) => side?.format === 'text' && !side.encoding.startsWith('UTF'));
}

/** A changed line ending needs a note, since the two lines look the same. */
function endingNotes(lines: readonly DiffLine[]): string[] {
  const removed = new Map(
    lines.filter(({ kind }) => kind === 'delete').map((line) => [line.text, line]),
  );
  const changed = lines.filter(({ kind, text, ending, edit }) => {
    const twin = kind === 'add' && ending ? removed.get(text) : undefined;
    return twin?.edit === edit && twin.ending && twin.ending !== ending;
  });
  const endings = new Set(changed.map(({ ending }) => ending));
  return [...endings].map((ending) => t(ending === '\n' ? 'diff.notes.toLf' : 'diff.notes.toCrlf'));
}

function lfsNotes({ left, right }: FileDiff): string[] {
  const [from, to] = [sizeInLfs(left), sizeInLfs(right)];
  if (from !== null && to !== null) return [t('diff.notes.lfsChanged', { from, to })];
  const size = to ?? from;
  return size === null ? [] : [t('diff.notes.lfs', { size })];
}

/** Ignored whitespace is all that sets the two sides apart. */
function whitespaceNotes({ edits }: FileDiff, lines: readonly DiffLine[]): string[] {
  const isAll = edits.length === 0 && lines.some(({ former }) => former);
  return isAll ? [t('diff.notes.onlyWhitespace')] : [];
}

function rebaseNotes(
  { againstBase }: FileView,
  { edits, rebased = [], undone }: FileDiff,
): string[] {
  if (againstBase) return [t('diff.notes.againstBase')];
  if (undone) return [t('diff.notes.undone')];
  return rebased.length > 0 && rebased.length === edits.length ? [t('diff.notes.onlyRebase')] : [];
}

function contentNotes(file: FileView, diff: FileDiff): string[] {
  const { left, right } = diff;
  if (file.type === 'submodule') return [];
  if (file.left?.id === file.right?.id) return [t('diff.notes.sameContent')];
  const formats = [left?.format, right?.format];
  if (formats.includes('tooLarge')) return [t('diff.notes.tooLarge')];
  if (formats.includes('binary') && isModel(file, diff)) return [t('diff.notes.model')];
  if (formats.includes('binary'))
    return [t(isPicture(file, diff) ? 'diff.notes.image' : 'diff.notes.binary')];
  if (textOf(left) !== '' && right?.size === 0) return [t('diff.notes.emptied')];
  return textOf(left) === '' && textOf(right) === '' ? [t('diff.notes.empty')] : [];
}

/** What there is to say about a file that its lines do not show. */
export function notesOn(file: FileView, diff: FileDiff, lines: readonly DiffLine[]): string[] {
  if (isMessageFile(file)) return [];
  return [
    ...kindNotes(file),
    ...contentNotes(file, diff),
    ...encodingNotes(diff),
    ...endingNotes(lines),
    ...lfsNotes(diff),
    ...whitespaceNotes(diff, lines),
    ...(diff.formattingKept ? [t(`diff.formattingKept.${diff.formattingKept}`)] : []),
    ...rebaseNotes(file, diff),
  ];
}

/** Whether the new text holds controls that can make code read differently from how it runs. */
export function reordersText(lines: readonly DiffLine[]): boolean {
  return lines.some(({ right, text }) => right !== null && BIDI_CONTROL.test(text));
}
