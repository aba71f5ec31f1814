import type { ReactNode } from 'react';
import type { DiffActions } from '../state/actions.ts';
import type { Annotation } from '../state/annotations.ts';

interface Props {
  items: readonly Annotation[] | undefined;
  onLine: boolean;
  actions: DiffActions;
}

export function AnnotationSlot({ items = [], onLine, actions }: Props): ReactNode {
  return <div>{actions.renderAnnotations?.({ items, onLine, marked: actions.marked })}</div>;
}
