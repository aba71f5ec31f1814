import { t } from 'i18next';
import {
  type LucideIcon,
  SquareArrowRight,
  SquareDot,
  SquareMinus,
  SquarePlus,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileAction } from '../../../models/contracts/repositories/diffs.ts';
import { formatNumber } from '../../ui/locale.ts';
import classes from './diff.module.css';

const MARKS: Record<FileAction, [LucideIcon, tone: string]> = {
  add: [SquarePlus, 'info'],
  edit: [SquareDot, 'muted'],
  delete: [SquareMinus, 'bad'],
  move: [SquareArrowRight, 'done'],
};

export function ActionMark({ action }: { action: FileAction }): ReactNode {
  const [Icon, tone] = MARKS[action];
  return <Icon color={`var(--${tone})`} role="img" aria-label={t(`diff.actions.${action}`)} />;
}

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className={classes.counts}>
      {added > 0 && <ins>+{formatNumber(added)}</ins>}
      {removed > 0 && <del>−{formatNumber(removed)}</del>}
    </span>
  );
}
