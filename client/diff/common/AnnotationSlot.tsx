import { memo, type ReactNode, useState } from 'react';
import type { DiffActions } from '../state/actions.ts';
import type { Annotation } from '../state/annotations.ts';

interface Props {
  items: readonly Annotation[] | undefined;
  onLine: boolean;
  /** Where two columns stand side by side, the one that it goes under. */
  column?: number;
  actions: DiffActions;
}

export const AnnotationSlot = memo(function AnnotationSlot(props: Props): ReactNode {
  const { items, onLine, column, actions } = props;
  const [isLate] = useState(!items);
  if (!items) return null;
  return (
    <div style={{ gridColumn: column }}>
      {actions.renderAnnotations?.({ items, onLine, isLate, marked: actions.marked })}
    </div>
  );
});
