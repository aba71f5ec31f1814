import type { ReactNode } from 'react';
import type { Failure } from '../../../api/failure.ts';
import { FailureState } from '../../../ui/States.tsx';
import classes from './wall.module.css';

export function Refused({ failure }: { failure: Failure }): ReactNode {
  return (
    <div className={classes.refused} role="alert">
      <FailureState failure={failure} />
    </div>
  );
}
