import { Tooltip } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './icon-button.module.css';

interface Named {
  label: string;
  /** Shown in place of the label. */
  tip?: ReactNode;
  /** For a line of text, where the usual size is for a bar. */
  small?: boolean;
}

/** A quiet button whose child is an icon. */
export function IconButton({
  label,
  tip,
  small,
  ...button
}: Named & ComponentProps<'button'>): ReactNode {
  return (
    <Tooltip label={tip ?? label}>
      <button
        type="button"
        aria-label={label}
        data-small={small}
        {...button}
        className={classes.icon}
      />
    </Tooltip>
  );
}

export function IconLink({
  label,
  tip,
  small,
  ...link
}: Named & ComponentProps<typeof Link>): ReactNode {
  return (
    <Tooltip label={tip ?? label}>
      <Link aria-label={label} data-small={small} {...link} className={classes.icon} />
    </Tooltip>
  );
}
