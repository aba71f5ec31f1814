import { t } from 'i18next';
import { ArrowDown, ArrowUp, UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { pageData } from '../../api/stores.ts';
import type { DiffActions } from '../state/actions.ts';
import type { RowOf } from '../state/rows.ts';
import classes from './lines.module.css';

export function FoldRow({ row, actions }: { row: RowOf<'fold'>; actions: DiffActions }): ReactNode {
  const { start, end } = row.range;
  const { more_context_lines, max_bottom_context_lines } = pageData().config.reviews;
  const isLast = end === row.loaded.lines.length;
  const down = isLast ? max_bottom_context_lines : more_context_lines;
  const downLabel = t('diff.showBelow', { count: Math.min(down, end - start) });
  const upLabel = t('diff.showAbove', { count: Math.min(more_context_lines, end - start) });

  const rebased = row.loaded.lines.slice(start, end).filter((line) => line.rebased).length;

  function unfold(from: number, to: number): void {
    actions.store.unfold(row.file, { start: Math.max(start, from), end: Math.min(end, to) });
  }

  return (
    <div className={classes.fold}>
      <span>
        {start > 0 && (
          <button
            type="button"
            title={downLabel}
            aria-label={downLabel}
            onClick={() => unfold(start, start + down)}
          >
            <ArrowDown />
          </button>
        )}
        {!isLast && (
          <button
            type="button"
            title={upLabel}
            aria-label={upLabel}
            onClick={() => unfold(end - more_context_lines, end)}
          >
            <ArrowUp />
          </button>
        )}
      </span>
      <button type="button" onClick={() => unfold(start, end)}>
        <UnfoldVertical />
        {rebased > 0
          ? t('diff.showRebased', { count: end - start, rebased })
          : t('diff.showUnchanged', { count: end - start })}
      </button>
    </div>
  );
}
