import { Tooltip } from '@mantine/core';
import { type DOMAttributes, type ReactNode, useEffect, useState } from 'react';

const DELAY_MS = 150;

function Tip({ target, label }: { target: HTMLElement; label: ReactNode }): ReactNode {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setDue, DELAY_MS, true);
    return (): void => clearTimeout(timer);
  }, []);
  return <Tooltip target={target} label={label} opened={isDue} />;
}

/** A tooltip that costs nothing until its element is pointed at. A page has hundreds of them. */
export function useLazyTooltip(
  label: ReactNode,
): [listeners: DOMAttributes<HTMLElement>, tip: ReactNode] {
  const [target, setTarget] = useState<HTMLElement | null>(null);
  const hide = (): void => setTarget(null);
  const listeners: DOMAttributes<HTMLElement> = {
    onPointerEnter: ({ pointerType, currentTarget }) =>
      pointerType !== 'touch' && setTarget(currentTarget),
    onPointerLeave: hide,
    onFocusCapture: ({ currentTarget }) =>
      currentTarget.matches(':focus-visible') && setTarget(currentTarget),
    onBlurCapture: hide,
    onKeyDownCapture: ({ key }) => key === 'Escape' && hide(),
  };
  return [listeners, target && <Tip target={target} label={label} />];
}
