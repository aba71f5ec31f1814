import { Button, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect } from 'react';
import type { ContextInput, Topic } from '../../../models/contracts/comments.ts';
import { type BranchRef, pathInBranch } from '../../../models/rules/depot-path.ts';
import type { Thread } from '../../../models/rules/threads.ts';
import { askToLogIn, useUser } from '../../api/session.ts';
import { keyOf, type Slot } from '../../sync/drafts.ts';
import { Composer } from './Composer.tsx';
import classes from './comments.module.css';
import { Card, ThreadView } from './ThreadView.tsx';

type Where = Pick<ContextInput, 'file' | 'version'> & {
  leftLine?: number | null;
  rightLine?: number | null;
};

function headingFor(place: BranchRef, { file, version, leftLine, rightLine }: Where): ReactNode {
  if (file === undefined) return null;
  const line = rightLine ?? leftLine;
  return (
    <>
      <code>
        {pathInBranch(place, file)}
        {line && `:${line}`}
      </code>
      {version && t('review.version', { version })}
    </>
  );
}

interface Props {
  topic: Topic;
  place: BranchRef;
  threads: readonly Thread[];
  drafts: readonly Slot[];
  marked: number | undefined;
}

/** Every thread, oldest first. Drafts are here too, whichever version they were begun on. */
export function CommentsTab({ topic, place, threads, drafts, marked }: Props): ReactNode {
  const user = useUser()?.id;

  useEffect(() => {
    // After the router has put the new address's scroll position back.
    const frame = requestAnimationFrame(() =>
      document.getElementById(`c${marked}`)?.scrollIntoView({ block: 'center' }),
    );
    return (): void => cancelAnimationFrame(frame);
  }, [marked]);

  return (
    <div className={classes.tab}>
      {threads.length === 0 && <Text c="dimmed">{t('comments.empty')}</Text>}
      {threads.map((thread) => (
        <ThreadView
          key={thread.root.id}
          thread={thread}
          heading={headingFor(place, thread.root.context)}
          marked={marked}
        />
      ))}
      {drafts
        .filter(({ context }) => context.file)
        .map((slot) => (
          <Card key={keyOf(slot)} heading={headingFor(place, slot.context)}>
            <Composer slot={slot} />
          </Card>
        ))}
      {user ? (
        <Card>
          <Composer slot={{ user, topic, context: {} }} standing />
        </Card>
      ) : (
        <Button variant="default" w="fit-content" onClick={askToLogIn}>
          {t('comments.logIn')}
        </Button>
      )}
    </div>
  );
}
