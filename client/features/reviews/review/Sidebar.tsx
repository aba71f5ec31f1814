import type { ComponentType, ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { TestRuns } from '../../automation/runs/TestRuns.tsx';
import { Labels } from '../labels/Labels.tsx';
import { Reviewers } from '../management/Reviewers.tsx';
import { Relations } from '../relations/Relations.tsx';
import classes from './review.module.css';

interface Props {
  review: ReviewView;
  /** The one on screen. */
  version: number;
}

/** From top to bottom. */
const SECTIONS: Record<string, ComponentType<Props>> = {
  Reviewers,
  Labels,
  Relations,
  TestRuns,
};

export function Sidebar(props: Props): ReactNode {
  return (
    <div className={classes.aside}>
      {Object.entries(SECTIONS).map(([name, Section]) => (
        <Section key={name} {...props} />
      ))}
    </div>
  );
}
