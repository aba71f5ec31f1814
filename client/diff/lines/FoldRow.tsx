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
  const folded = lines.slice(start, end);
  const count = folded.length;
  const rebased = folded.filter((line) => line.rebased).length;
  const reformatted = folded.filter((line) => line.reformatted).length;

  function summary(): string {
    if (reformatted > 0) {
      const context = rebased > 0 ? 'rebased' : undefined;
      return t('diff.showReformatted', { count, reformatted, rebased, context });
    }
    return rebased > 0
      ? t('diff.showRebased', { count, rebased })
      : t('diff.showUnchanged', { count });
  }

  function unfold(from: number, to: number): void {
    actions.store.unfold(row.file, { start: Math.max(start, from), end: Math.min(end, to) });
  }

  /** A click unfolds a useful step, and with Shift exactly the configured number of lines. */
  function arrow(direction: 'Below' | 'Above', configured: number): ReactNode {
    const isDown = direction === 'Below';
    if (isDown ? start === 0 : isLast) return null;
    const step = Math.min(Math.max(STEP_LINES, configured), end - start);
    const label = t(`diff.show${direction}`, { count: step });
    return (
      <button
        type="button"
        title={configured < step ? t('diff.withShift', { label, lines: configured }) : label}
        aria-label={label}
        onClick={({ shiftKey }) => {
          const length = shiftKey ? configured : step;
          if (isDown) unfold(start, start + length);
          else unfold(end - length, end);
        }}
      >
        {isDown ? <ArrowDown /> : <ArrowUp />}
        {step}
      </button>
    );
  }

  return (
    <div className={classes.fold}>
      <span>
        {arrow('Below', isLast ? max_bottom_context_lines : more_context_lines)}
        {arrow('Above', more_context_lines)}
      </span>
      <button type="button" onClick={() => unfold(start, end)}>
        <UnfoldVertical />
        {summary()}
      </button>
      <samp>{definitionAfter(lines, end)}</samp>
    </div>
  );
});
