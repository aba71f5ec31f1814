import { t } from 'i18next';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useIsAsWideAs } from '../../../api/browser-facts.ts';
import { TREE_FROM_PX } from '../../../diff/common/widths.ts';
import { type HeadingProps, WholeTitle } from './Heading.tsx';
import classes from './layout.module.css';
import { usePointerAnchoring } from './use-pointer-anchoring.ts';

interface Props {
  heading: HeadingProps;
  /** What stays when it is folded. */
  brief: ReactNode;
  /** The file tree follows it. */
  isAboveTree: boolean;
  children: ReactNode;
}

/** The overview. It folds to one line, and starts so where it would stand above the code. */
export function SideColumn({ heading, brief, isAboveTree, children }: Props): ReactNode {
  const isBeside = useIsAsWideAs(TREE_FROM_PX);
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? isBeside;
  const box = useRef<HTMLDivElement>(null);
  usePointerAnchoring(box);

  return (
    <section className={classes.overview} aria-label={t('review.overview')} data-open={isOpen}>
      <WholeTitle {...heading} />
      <button
        type="button"
        className={classes.fold}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        {t('review.overview')}
        <span>{isOpen ? isBeside && isAboveTree && <u>{t('review.showTree')}</u> : brief}</span>
      </button>
      <div ref={box} className={classes.sections}>
        <div>{children}</div>
      </div>
    </section>
  );
}
