/** The height of the bar that sticks to the top of the window. Rows pass under it. */
export const BAR_PX = 45;

export function rowElements(list: HTMLElement | null): HTMLElement[] {
  return [...(list?.querySelectorAll<HTMLElement>('[data-row]') ?? [])];
}

export function elementOf(
  list: HTMLElement | null,
  key: string | undefined,
): HTMLElement | undefined {
  return rowElements(list).find(({ dataset }) => dataset.row === key);
}

/** The first row that shows below the bar, if the list has been scrolled under it. */
export function topRow(list: HTMLElement | null): HTMLElement | undefined {
  if (!list || list.getBoundingClientRect().top > BAR_PX) return undefined;
  return rowElements(list).find((row) => row.getBoundingClientRect().bottom > BAR_PX + 1);
}

/** The row to anchor scrolling to: the first in view that is not a placeholder. */
export function anchorRow(list: HTMLElement | null): HTMLElement | undefined {
  const top = topRow(list);
  if (!top) return undefined;
  const rows = rowElements(list);
  const inView = rows
    .slice(rows.indexOf(top))
    .filter((row) => row.getBoundingClientRect().top < window.innerHeight);
  const real = inView.find(({ dataset }) => dataset.kind !== 'unloaded');
  return real ?? top;
}
