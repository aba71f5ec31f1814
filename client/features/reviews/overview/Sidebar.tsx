import type { ComponentType, ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { TestRuns } from '../../automation/runs/TestRuns.tsx';
import { Labels } from '../labels/Labels.tsx';
import { Reviewers } from '../management/Reviewers.tsx';
import { Relations } from '../relations/Relations.tsx';
import { StackList } from '../rework/StackList.tsx';
import { WalkRow } from '../walk/WalkRow.tsx';

interface Props {
  review: ReviewView;
  /** The one on screen. */
  version: number;
}

/** From top to bottom. */
const SECTIONS: Record<string, ComponentType<Props>> = {
  Reviewers,
  WalkRow,
  TestRuns,
  StackList,
  Labels,
  Relations,
};

export function Sidebar(props: Props): ReactNode {
  return Object.entries(SECTIONS).map(([name, Section]) => <Section key={name} {...props} />);
}
