import { Tooltip } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import classes from './controls.module.css';

interface Props extends ComponentProps<'button'> {
  label: string;
  /** Shown in place of the label. */
  tip?: ReactNode;
}

export function IconButton({ label, tip, ...button }: Props): ReactNode {
  return (
    <Tooltip label={tip ?? label}>
      <button type="button" aria-label={label} {...button} className={classes.icon} />
    </Tooltip>
  );
}
