import type { ComponentProps, ReactNode } from 'react';
import { NewRows } from '../../../../ui/lists/LiveList.tsx';
import classes from './rows.module.css';

interface Props {
  held: { waiting: number; catchUp(): void; area: ComponentProps<'div'> };
  className?: string;
  children: ReactNode;
}

/** The rows of `useHeldRows`, and the offer of those that wait. */
export function HeldArea({ held, className, children }: Props): ReactNode {
  return (
    <>
      <div className={classes.offer}>
        <NewRows count={held.waiting} onShow={held.catchUp} />
      </div>
      <div {...held.area} className={className}>
        {children}
      </div>
    </>
  );
}
