import { t } from 'i18next';
import type { Content, FileDiff, FileEntry, FileView } from '../../../models/contracts/diffs.ts';
import { type DiffLine, textOf } from '../../../models/rules/diff-lines.ts';

const SHORT_ID = 7;

function submoduleAt(entry: FileEntry | null): string {
  return entry?.kind === 'submodule' ? entry.id.slice(0, SHORT_ID) : t('diff.nothing');
}

function kindNotes({ left, right }: FileView): string[] {
  const kind = (right ?? left)?.kind;
  if (kind === 'submodule') {
    return [t('diff.notes.submodule', { from: submoduleAt(left), to: submoduleAt(right) })];
  }
  if (left && right && left.kind !== right.kind) {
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
  if (from && to && from !== to) return [t('diff.notes.encodingChanged', { from, to })];
  const encoding = to ?? from;
  return encoding && encoding !== 'UTF-8' ? [t('diff.notes.encoding', { encoding })] : [];
}

/** Without a word on it, a changed line ending looks like two equal lines. */
function endingNotes(lines: readonly DiffLine[]): string[] {
  const removed = new Map(
    lines.filter(({ kind }) => kind === 'delete').map((line) => [line.text, line]),
  );
  const changed = lines.find(({ kind, text, ending, edit }) => {
    const twin = kind === 'add' && ending ? removed.get(text) : undefined;
    return twin?.edit === edit && twin.ending && twin.ending !== ending;
  });
  if (!changed) return [];
  return [t(changed.ending === '\n' ? 'diff.notes.toLf' : 'diff.notes.toCrlf')];
}

function contentNotes(file: FileView, { left, right }: FileDiff): string[] {
  if (file.type === 'submodule') return [];
  if (file.left?.id === file.right?.id) return [t('diff.notes.sameContent')];
  const formats = [left?.format, right?.format];
  if (formats.includes('tooLarge')) return [t('diff.notes.tooLarge')];
  if (formats.includes('binary')) return [t('diff.notes.binary')];
  return textOf(left) === '' && textOf(right) === '' ? [t('diff.notes.empty')] : [];
}

/** What there is to say about a file that its lines do not show. */
export function notesOn(file: FileView, diff: FileDiff, lines: readonly DiffLine[]): string[] {
  return [
    ...kindNotes(file),
    ...contentNotes(file, diff),
    ...encodingNotes(diff),
    ...endingNotes(lines),
  ];
}
