import { t } from 'i18next';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { FileDiff, FileView, Range } from '../../../models/contracts/diffs.ts';
import {
  type DiffLine,
  diffLines,
  foldedRanges,
  isTextDiff,
} from '../../../models/rules/diff-lines.ts';
import { useCall } from '../../api/use-call.ts';
import { Unloaded } from '../../ui/States.tsx';
import classes from './compare.module.css';

/** Every row is in the page, so a long diff comes in parts. */
const ROWS_AT_ONCE = 1000;

const SIGNS = { context: '', add: '+', delete: '−' };

/** The lines to show, with a range in place of each run that is folded away. */
function withFolds(lines: readonly DiffLine[], opened: readonly Range[]): (DiffLine | Range)[] {
  const folds = foldedRanges(lines, new Set(), opened);
  const shown = folds.flatMap((fold, index) => [
    ...lines.slice(folds[index - 1]?.end ?? 0, fold.start),
    fold,
  ]);
  return [...shown, ...lines.slice(folds.at(-1)?.end ?? 0)];
}

function Line({ line: { kind, left, right, text } }: { line: DiffLine }): ReactNode {
  return (
    <div className={classes.line} data-kind={kind}>
      {/* Numbers and signs are drawn by CSS, which keeps them out of copied text. */}
      <span data-mark={left} />
      <span data-mark={right} />
      <span data-mark={SIGNS[kind]} />
      <code>{text}</code>
    </div>
  );
}

function Lines({ diff }: { diff: FileDiff }): ReactNode {
  const [opened, setOpened] = useState<Range[]>([]);
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const rows = useMemo(() => withFolds(diffLines(diff), opened), [diff, opened]);
  if (!isTextDiff(diff)) return <p>{t('compare.notText')}</p>;
  if (diff.edits.length === 0) return <p>{t('compare.sameLines')}</p>;

  return (
    <>
      {rows.slice(0, limit).map((row) =>
        'kind' in row ? (
          <Line key={`${row.left} ${row.right}`} line={row} />
        ) : (
          <button key={row.start} type="button" onClick={() => setOpened([...opened, row])}>
            {t('compare.unchanged', { count: row.end - row.start })}
          </button>
        ),
      )}
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          {t('common.showMore')}
        </button>
      )}
    </>
  );
}

interface Props {
  depot: string;
  file: FileView;
}

function Contents({ depot, file: { left, right } }: Props): ReactNode {
  const query = { left: left?.id, right: right?.id };
  const loaded = useCall('GET /depots/:name/diff', { params: { name: depot }, query });
  return loaded.data ? <Lines diff={loaded.data.diff} /> : <Unloaded of={loaded} />;
}

/** One file's diff, only to read: a comparison has nowhere to keep comments. */
export function ComparedFile({
  depot,
  file,
  startsOpen,
}: Props & { startsOpen: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const hasLines = [file.left, file.right].every((side) => side?.kind !== 'submodule');
  return (
    <details
      className={classes.file}
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <ChevronRight />
        <bdi>{file.fromPath ? `${file.fromPath} → ${file.path}` : file.path}</bdi>
        <small>{t(`compare.actions.${file.action}`)}</small>
        {file.added > 0 && <ins>+{file.added.toLocaleString()}</ins>}
        {file.removed > 0 && <del>−{file.removed.toLocaleString()}</del>}
      </summary>
      {isOpen &&
        (hasLines ? <Contents depot={depot} file={file} /> : <p>{t('compare.notText')}</p>)}
    </details>
  );
}
