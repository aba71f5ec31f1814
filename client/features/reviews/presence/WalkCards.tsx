import { Button, Kbd } from '@mantine/core';
import { t } from 'i18next';
import { Eye, Presentation, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSnapshot } from 'valtio';
import { nameOf, useName, useNamesOf } from '../../../api/people.ts';
import { useUser } from '../../../api/session.ts';
import { useOthers } from '../../../sync/presence.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { hasKey, keyLabel, useKeys } from '../../../ui/keyboard/shortcuts.ts';
import { Avatar } from '../../../ui/people/Person.tsx';
import classes from './cards.module.css';
import { followersOf } from './followers.ts';
import { follow, lookAway, setPresenting, walk } from './walk-store.ts';

const MAX_FOLLOWERS = 4;

function Followers({ users }: { users: string[] }): ReactNode {
  useNamesOf(users);
  const label = t('presence.followers', { names: users.map(nameOf).join(', ') });
  return (
    <span className={classes.avatars} role="img" aria-label={label} title={label}>
      {users.slice(0, MAX_FOLLOWERS).map((id) => (
        <Avatar key={id} id={id} />
      ))}
    </span>
  );
}

/** Says that the reader presents, or is followed, and by whom. */
export function LeaderCard({ canPresent }: { canPresent: boolean }): ReactNode {
  const me = useUser()?.id;
  const followers = followersOf(useOthers(), me);
  const { isPresenting } = useSnapshot(walk());
  useKeys(me && canPresent ? { present: () => setPresenting(!isPresenting) } : {});
  if (!isPresenting && followers.length === 0) return null;

  const audience = t(followers.length > 0 ? 'presence.followedBy' : 'presence.noFollowers', {
    count: followers.length,
  });
  return (
    <section className={classes.card} aria-label={t('presence.leading')} data-active={isPresenting}>
      {isPresenting ? <Presentation /> : <Eye />}
      <p>
        {isPresenting ? t('presence.youPresent') : audience}
        {isPresenting && <small>{audience}</small>}
      </p>
      {followers.length > 0 && <Followers users={followers} />}
      {isPresenting && (
        <Button variant="default" h={28} px={8} onClick={() => setPresenting(false)}>
          {t('presence.end')}
        </Button>
      )}
    </section>
  );
}

function PersonCard({
  user,
  state,
  onClose,
}: {
  user: string;
  state: 'following' | 'waiting' | 'away' | 'presenting';
  onClose(): void;
}): ReactNode {
  const name = useName(user) ?? user;
  const isFollowing = state === 'following' || state === 'waiting';
  const toggle = isFollowing ? lookAway : (): void => follow(user);
  useKeys({ follow: toggle });
  return (
    <section className={classes.card} aria-label={t('presence.walk')} data-active={isFollowing}>
      <Avatar id={user} size={24} />
      <p>
        <bdi>{name}</bdi>
        <small>{t(`presence.states.${state}`)}</small>
      </p>
      <Button
        variant={isFollowing ? 'default' : 'filled'}
        h={28}
        px={8}
        rightSection={hasKey('follow') && <Kbd aria-hidden>{keyLabel('follow')}</Kbd>}
        onClick={toggle}
      >
        {t(`presence.actions.${state}`)}
      </Button>
      <IconButton
        small
        label={t(state === 'presenting' ? 'common.dismiss' : 'presence.leave')}
        onClick={onClose}
      >
        <X />
      </IconButton>
    </section>
  );
}

/** Whom the reader follows or can rejoin, or else the invitation of someone who presents. */
export function FollowerCard(): ReactNode {
  const others = useOthers();
  const { leader, isAway, hasMovedOn } = useSnapshot(walk());
  const [dismissed, setDismissed] = useState<string[]>([]);
  const presenters = others.filter(({ presenting }) => presenting).map(({ user }) => user);
  // Their next presentation invites again. An empty list is a lost connection.
  const hasEnded = (user: string): boolean => others.length > 0 && !presenters.includes(user);
  if (dismissed.some(hasEnded)) setDismissed(dismissed.filter((user) => !hasEnded(user)));

  const isHere = hasMovedOn || others.some(({ user }) => user === leader);
  const presenter = presenters.find((user) => user !== leader && !dismissed.includes(user));
  // One card at a time has the key. An invitation wins over a leader who was left.
  const user = leader && (!isAway || (isHere && !presenter)) ? leader : presenter;
  if (!user) return null;

  function close(): void {
    if (user === leader) follow(null);
    if (user) setDismissed([...dismissed, user]);
  }
  const activeState = isHere ? 'following' : 'waiting';
  const ledState = isAway ? 'away' : activeState;
  return (
    <PersonCard user={user} state={user === leader ? ledState : 'presenting'} onClose={close} />
  );
}
