import { type ComponentProps, createContext, type ReactNode, use } from 'react';
import classes from './markdown.module.css';

/** Takes the clicks on the checklists inside it. Without it, they cannot be ticked. */
export const Ticking = createContext<((line: number, isTicked: boolean) => void) | null>(null);

export function ChecklistBox({
  value,
  checked = false,
  ...rest
}: ComponentProps<'input'>): ReactNode {
  const tick = use(Ticking);
  return (
    <input
      {...rest}
      className={classes.box}
      checked={checked}
      disabled={!tick}
      onChange={() => tick?.(Number(value), !checked)}
    />
  );
}
