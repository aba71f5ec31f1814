import { t } from 'i18next';
import { CircleCheck, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { withKey } from '../../../ui/keyboard/shortcuts.ts';
import classes from '../common/controls.module.css';
import { useNextUnresolved, useUnresolvedCount } from './use-unresolved.ts';

/** Counts the unresolved threads, and goes to the next. It shows a zero too, so a first one moves nothing. */
export function NextUnresolvedButton({ topic }: { topic: Topic }): ReactNode {
  const count = useUnresolvedCount(topic);
  const goToNext = useNextUnresolved(topic);
  return (
    <button
      type="button"
      className={classes.summary}
      title={withKey(t('keys.commands.nextUnresolved'), 'nextUnresolved')}
      disabled={!goToNext}
      onClick={goToNext}
    >
      <span data-none={count === 0 || undefined}>
        {count === 0 ? <CircleCheck /> : <CircleDot color="var(--info)" />}
        {t('threads.unresolved', { count })}
      </span>
    </button>
  );
}
