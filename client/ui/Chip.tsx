import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './ui.module.css';

/** A shape, and the theme's token that colours it. */
export type Mark = [LucideIcon, tone: string];

/** The state of a review or a job. */
export function Chip({
  mark: [Icon, tone],
  children,
}: {
  mark: Mark;
  children: string;
}): ReactNode {
  return (
    <span className={classes.chip} style={{ color: `var(--${tone})` }}>
      <Icon />
      {children}
    </span>
  );
}
