import type { ReactNode } from 'react';
import { Avatar } from '../../../ui/people/Person.tsx';
import classes from './avatar-stack.module.css';

const MAX_SHOWN = 3;

export function AvatarStack({
  users,
  size = 20,
}: {
  users: readonly string[];
  size?: number;
}): ReactNode {
  return (
    <span className={classes.avatars}>
      {users.slice(0, MAX_SHOWN).map((id) => (
        <Avatar key={id} id={id} size={size} />
      ))}
      {users.length > MAX_SHOWN && <small>+{users.length - MAX_SHOWN}</small>}
    </span>
  );
}
