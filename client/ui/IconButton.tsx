import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'react-router';
import { useLazyTooltip } from './hooks/use-lazy-tooltip.tsx';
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
  const [listeners, tooltip] = useLazyTooltip(tip ?? label);
  return (
    <>
      <button
        type="button"
        aria-label={label}
        data-small={small}
        {...button}
        {...listeners}
        className={classes.icon}
      />
      {tooltip}
    </>
  );
}

export function IconLink({
  label,
  tip,
  small,
  ...link
}: Named & ComponentProps<typeof Link>): ReactNode {
  const [listeners, tooltip] = useLazyTooltip(tip ?? label);
  return (
    <>
      <Link
        aria-label={label}
        data-small={small}
        {...link}
        {...listeners}
        className={classes.icon}
      />
      {tooltip}
    </>
  );
}
