import { Tooltip } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { Present } from '../../../../models/contracts/reviews/presence.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { useName } from '../../../api/people.ts';
import { useOthers } from '../../../sync/presence.ts';
import { Avatar } from '../../../ui/people/Person.tsx';
import classes from './presence.module.css';
import { follow, walk } from './walk-store.ts';

const MAX_SHOWN = 5;

function usePresenceLabel({ user, file, typing, presenting }: Present): string {
  const name = useName(user) ?? user;
  if (presenting) return t('presence.presenting', { name });
  if (typing !== null) return t('presence.typing', { name });
  return file
    ? t('presence.reading', { name, file: baseName(file) })
    : t('presence.here', { name });
}

function PresenceAvatar({
  person,
  followed,
  onClick,
}: {
  person: Present;
  followed: boolean;
  onClick(): void;
}): ReactNode {
  const words = usePresenceLabel(person);
  return (
    <Tooltip label={`${words} ${t(followed ? 'presence.stop' : 'presence.follow')}`}>
      <button
        type="button"
        className={classes.avatar}
        aria-label={words}
        aria-pressed={followed}
        data-typing={person.typing !== null || undefined}
        data-presenting={person.presenting}
        onClick={onClick}
      >
        <Avatar id={person.user} size={24} />
      </button>
    </Tooltip>
  );
}

/** The others on this page, presenters first. Clicking one follows them. */
export function PresenceBar(): ReactNode {
  const others = useOthers().toSorted((a, b) => Number(!a.presenting) - Number(!b.presenting));
  const { leader, isAway } = useSnapshot(walk());
  const followed = isAway ? null : leader;

  return (
    <section className={classes.bar} aria-label={t('presence.title')} data-walk>
      {others.slice(0, MAX_SHOWN).map((person) => (
        <PresenceAvatar
          key={person.user}
          person={person}
          followed={person.user === followed}
          onClick={() => follow(person.user === followed ? null : person.user)}
        />
      ))}
      {others.length > MAX_SHOWN && <small>+{others.length - MAX_SHOWN}</small>}
    </section>
  );
}
