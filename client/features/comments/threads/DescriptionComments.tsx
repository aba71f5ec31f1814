import { Anchor, Button, VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { threadsOf } from '../../../../models/rules/comments/threads.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { openComposer, useComposerSlots } from '../../../sync/composers.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import classes from '../common/comments.module.css';
import controls from '../common/controls.module.css';
import { standsAlone } from '../common/threads.ts';
import { useComments } from '../common/use-comments.ts';
import { Composer } from '../composer/Composer.tsx';
import { SavedDraftView } from '../drafts/SavedDraftView.tsx';
import { Card, ThreadView } from './ThreadView.tsx';

const MAX_THREADS = 10;

type DescriptionOwner = { review: number } | { change: number };

function topicOf(owner: DescriptionOwner): Topic {
  return 'review' in owner ? `reviews/${owner.review}` : `changes/${owner.change}`;
}

function useDescriptionComments(topic: Topic): Comment[] {
  return useComments(topic).filter(({ context }) => context.attribute === 'description');
}

interface ToggleProps {
  isOpen: boolean;
  onChange(isOpen: boolean): void;
}

/** Description threads are collapsed behind this, so that a new one does not push the page down. */
export function DescriptionToggle({
  isOpen,
  onChange,
  ...owner
}: DescriptionOwner & ToggleProps): ReactNode {
  const count = useDescriptionComments(topicOf(owner)).filter((one) => !isArchived(one)).length;
  return (
    <button
      type="button"
      className={controls.summary}
      title={t('comments.onDescription')}
      aria-expanded={isOpen}
      onClick={() => onChange(!isOpen)}
    >
      <VisuallyHidden>{t('comments.onDescription')}</VisuallyHidden>
      <div aria-hidden>{t('comments.description')}</div>
      <span data-none={count === 0 || undefined}>
        <MessageSquare />
        {count}
      </span>
    </button>
  );
}

export function DescriptionComments(owner: DescriptionOwner): ReactNode {
  const user = useUser()?.id;
  const topic = topicOf(owner);
  const threads = threadsOf(useDescriptionComments(topic));
  const saved = useSavedDrafts(topic).filter(
    (one) => one.context.attribute && standsAlone(one, threads),
  );
  const slot = useComposerSlots(topic).find(({ context }) => context.attribute);
  const start = (): void =>
    user ? openComposer({ user, topic, context: { attribute: 'description' } }) : askToLogIn();

  return (
    <section className={classes.writing} aria-label={t('comments.onDescription')}>
      {threads.length > MAX_THREADS && (
        <Anchor component={Link} to={{ hash: 'comments' }} fz="sm">
          {t('comments.moreOnTab', { count: threads.length - MAX_THREADS })}
        </Anchor>
      )}
      {threads.slice(-MAX_THREADS).map((thread) => (
        <ThreadView key={thread.root.id} thread={thread} />
      ))}
      {saved.map((one) => (
        <Card key={one.id}>
          <SavedDraftView saved={one} />
        </Card>
      ))}
      {slot ? (
        <Card>
          <Composer slot={slot} />
        </Card>
      ) : (
        <Button variant="default" w="fit-content" onClick={start}>
          {t(user ? 'comments.commentOnDescription' : 'comments.logIn')}
        </Button>
      )}
    </section>
  );
}
