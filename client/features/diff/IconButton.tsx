import { ActionIcon, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Command, withKey } from '../keyboard/registry.ts';
import classes from './diff.module.css';

interface Props {
  icon: LucideIcon;
  label: string;
  /** The shortcut that does the same. */
  command?: Command;
  pressed?: boolean;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, command, pressed, onClick }: Props): ReactNode {
  return (
    <Tooltip label={command ? withKey(label, command) : label}>
      <ActionIcon
        className={classes.iconButton}
        aria-label={label}
        aria-pressed={pressed}
        onClick={onClick}
      >
        <Icon />
      </ActionIcon>
    </Tooltip>
  );
}
