import { Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect } from 'react';
import { useSnapshot } from 'valtio';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { useName } from '../../../api/people.ts';
import { useUser } from '../../../api/session.ts';
import { Avatar } from '../../../ui/people/Person.tsx';
import colours from '../code/code.module.css';
import type { EditSession } from '../session/edit-session.ts';
import classes from './editor.module.css';

interface PresenceAvatarProps {
  session: EditSession;
  account: string;
  path: string | undefined;
}

function PresenceAvatar({ session, account, path }: PresenceAvatarProps): ReactNode {
  const isFollowed = useSnapshot(session.state).followed === account;
  const known = useName(account);
  useEffect(() => {
    if (known !== null) session.state.namesKnown += 1;
  }, [session, known]);

  const name = known ?? account;
  const words = path
    ? t('editor.people.inFile', { name, file: baseName(path) })
    : t('editor.people.here', { name });
  return (
    <Tooltip label={`${words} ${t(isFollowed ? 'presence.stop' : 'presence.follow')}`}>
      <button
        type="button"
        className={`${classes.presenceAvatar} ${colours[`colour${session.colourOf(account)}`]}`}
        aria-label={words}
        aria-pressed={isFollowed}
        onClick={() => {
          session.state.followed = isFollowed ? null : account;
        }}
      >
        <Avatar id={account} size={24} />
      </button>
    </Tooltip>
  );
}

/** Each other person once, however many windows they have, ringed in the colour of their caret. */
export function Collaborators({
  edit,
  session,
}: {
  edit: SharedEdit;
  session: EditSession;
}): ReactNode {
  const { collaborators } = useSnapshot(session.state);
  const me = useUser()?.id;
  const keys = new Map(collaborators.map(({ account, key }) => [account, key]));
  return (
    <section className={classes.collaborators} aria-label={t('editor.people.title')}>
      {[...keys]
        .filter(([account]) => account !== me)
        .map(([account, shown]) => (
          <PresenceAvatar
            key={account}
            session={session}
            account={account}
            path={edit.files.find(({ key }) => key === shown)?.path}
          />
        ))}
    </section>
  );
}
