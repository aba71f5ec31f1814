import { type ReactNode, useState } from 'react';
import type { UserSummary } from '../../../../models/contracts/feeds/wall.ts';
import { urlOf } from '../../../api/call.ts';
import logo from '../../../ui/logo.svg';
import { Initials } from '../../../ui/people/Person.tsx';
import classes from './lists.module.css';

/** An avatar drawn from the wall's own data, and sized by the text around it. */
export function WallAvatar({
  user: { id, name, avatar, isAgent },
}: {
  user: UserSummary;
}): ReactNode {
  // A picture may have been replaced since the wall heard of it.
  const [missing, setMissing] = useState<string | null>(null);
  if (id === '')
    return (
      <span className={classes.avatar}>
        <img src={logo} alt="" />
      </span>
    );
  return (
    <span className={classes.avatar} data-agent={isAgent}>
      {avatar && avatar !== missing ? (
        <img
          src={urlOf('GET /faces/:id/:avatar', { params: { id, avatar } })}
          alt=""
          onError={() => setMissing(avatar)}
        />
      ) : (
        <Initials id={id} name={name} isAgent={isAgent} />
      )}
    </span>
  );
}
