import { t } from 'i18next';
import { ArrowDown, ArrowUp, UnfoldVertical } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { type DiffLine, isOwnChange } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { enclosingDefinition } from '../../../models/rules/repositories/diffs/enclosing.ts';
import { pageData } from '../../api/stores.ts';
import type { DiffActions } from '../state/actions.ts';
import type { RowOf } from '../state/rows.ts';
import classes from './lines.module.css';

const STEP_LINES = 20;

/** The function that the first change after a fold is in. */
function definitionAfter(lines: readonly DiffLine[], end: number): string | null {
  if (end === lines.length) return null;
  const offset = lines.slice(end, end + STEP_LINES).findIndex(isOwnChange);
  return enclosingDefinition(lines, end + Math.max(0, offset), end);
}

interface Props {
  row: RowOf<'fold'>;
  actions: DiffActions;
}

export const FoldRow = memo(function FoldRow({ row, actions }: Props): ReactNode {
  const { start, end } = row.range;
  const { lines } = row.loaded;
  const { more_context_lines, max_bottom_context_lines } = pageData().config.reviews;
  const isLast = end === lines.length;
  const hasSteps = end - start > STEP_LINES;
  const rebased = lines.slice(start, end).filter((line) => line.rebased).length;

  function unfold(from: number, to: number): void {
    actions.store.unfold(row.file, { start: Math.max(start, from), end: Math.min(end, to) });
  }

  function arrow(direction: 'Below' | 'Above', count: number, isStep = false): ReactNode {
    const isDown = direction === 'Below';
    if (isDown ? start === 0 : isLast) return null;
    const label = t(`diff.show${direction}`, { count: Math.min(count, end - start) });
    return (
      <button
        type="button"
        title={label}
        aria-label={label}
        data-step={isStep || undefined}
        onClick={() => (isDown ? unfold(start, start + count) : unfold(end - count, end))}
      >
        {isDown ? <ArrowDown /> : <ArrowUp />}
        {isStep && t('diff.moreLines', { count })}
      </button>
    );
  }

  return (
    <div className={classes.fold}>
      <span>
        {arrow('Below', isLast ? max_bottom_context_lines : more_context_lines)}
        {arrow('Above', more_context_lines)}
      </span>
      {hasSteps && arrow('Below', STEP_LINES, true)}
      {hasSteps && arrow('Above', STEP_LINES, true)}
      <button type="button" onClick={() => unfold(start, end)}>
        <UnfoldVertical />
        {rebased > 0
          ? t('diff.showRebased', { count: end - start, rebased })
          : t('diff.showUnchanged', { count: end - start })}
      </button>
      <samp>{definitionAfter(lines, end)}</samp>
    </div>
  );
});
