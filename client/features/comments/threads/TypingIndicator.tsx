import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import { useName } from '../../../api/people.ts';
import { useOthers } from '../../../sync/presence.ts';
import classes from '../common/comments.module.css';
import { holds } from '../common/threads.ts';

function Typing({ user }: { user: string }): ReactNode {
  return (
    <span className={classes.typist} aria-hidden>
      {t('presence.typing', { name: useName(user) ?? user })}
    </span>
  );
}

/** Says who is replying to a thread. It fits beside the Reply button, so it moves nothing. */
export function TypingIndicator({ thread }: { thread: Thread }): ReactNode {
  const typist = useOthers().find(
    ({ typing }) => typeof typing === 'number' && holds(thread, [typing]),
  );
  return typist ? <Typing user={typist.user} /> : null;
}
