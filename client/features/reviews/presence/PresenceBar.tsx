import { Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { Present } from '../../../../models/contracts/reviews/presence.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { useName } from '../../../api/people.ts';
import { useOthers } from '../../../sync/presence.ts';
import { Avatar } from '../../../ui/people/Person.tsx';
import classes from './presence.module.css';

const MAX_SHOWN = 5;

/** Any of these stops following. Scroll events are left out, since following causes them. */
const USER_INPUT_EVENTS = ['wheel', 'touchmove', 'keydown', 'pointerdown'];

function usePresenceLabel({ user, file, typing }: Present): string {
  const name = useName(user) ?? user;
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
        onClick={onClick}
      >
        <Avatar id={person.user} size={24} />
      </button>
    </Tooltip>
  );
}

/** The others on this page. Clicking one follows them from file to file; null is the comments. */
export function PresenceBar({ onGoTo }: { onGoTo(file: string | null): void }): ReactNode {
  const others = useOthers();
  const [followed, follow] = useState<string | null>(null);
  const theirFile = others.find(({ user }) => user === followed)?.file;
  const goTo = useEffectEvent(onGoTo);

  useEffect(() => {
    if (theirFile !== undefined) goTo(theirFile);
  }, [theirFile]);

  useEffect(() => {
    function stop({ type, target }: Event): void {
      // A click on an avatar has its own handler.
      const isAvatar = target instanceof Element && target.closest(`.${classes.avatar}`) !== null;
      if (type !== 'pointerdown' || !isAvatar) follow(null);
    }
    for (const move of USER_INPUT_EVENTS) window.addEventListener(move, stop, { passive: true });
    return (): void => {
      for (const move of USER_INPUT_EVENTS) window.removeEventListener(move, stop);
    };
  }, []);

  return (
    <section className={classes.bar} aria-label={t('presence.title')}>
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
