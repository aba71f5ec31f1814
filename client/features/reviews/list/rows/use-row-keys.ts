import { useKeys } from '../../../../ui/keyboard/shortcuts.ts';

const ROW = 'tr[data-review]';

function focusedRow(): HTMLElement | null {
  return document.activeElement?.closest<HTMLElement>(ROW) ?? null;
}

/** The focus is the cursor, so Enter opens the row. It starts at the first row that is in view. */
function move(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>(ROW)];
  const current = focusedRow();
  const next = current
    ? rows[rows.indexOf(current) + step]
    : rows.find((row) => row.getBoundingClientRect().top >= 0);
  next?.querySelector('a')?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

/** The keys for all the rows of reviews on a page. */
export function useRowKeys(onSelect?: (id: number) => void): void {
  function selectRow(): void {
    const row = focusedRow();
    if (row) onSelect?.(Number(row.dataset.review));
  }
  useKeys({
    nextRow: () => move(1),
    previousRow: () => move(-1),
    ...(onSelect && { selectRow }),
  });
}
