import { Button, Group, Textarea } from '@mantine/core';
import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { useSnapshot } from 'valtio';
import {
  closeDraft,
  focus,
  keyOf,
  type Slot,
  sendDraft,
  typeInDraft,
  useDraft,
} from '../../sync/drafts.ts';
import { connection } from '../../sync/socket.ts';
import { Problem } from '../../ui/States.tsx';
import classes from './comments.module.css';
import { Remark } from './Remark.tsx';

function Sending({ user, text }: { user: string; text: string }): ReactNode {
  const isLive = useSnapshot(connection).state === 'live';
  return (
    <Remark user={user} body={text} byline={t(isLive ? 'comments.sending' : 'comments.waiting')} />
  );
}

/** Writes the comment for a slot. A `standing` one is always there, and has nothing to cancel. */
export function Composer({ slot, standing }: { slot: Slot; standing?: boolean }): ReactNode {
  const draft = useDraft(slot);
  const text = draft?.text ?? '';
  const input = useRef<HTMLTextAreaElement>(null);
  const wantsFocus = useSnapshot(focus).wanted === keyOf(slot);

  useEffect(() => {
    if (!wantsFocus) return;
    input.current?.focus();
    focus.wanted = null;
  }, [wantsFocus]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) void sendDraft(slot);
    // Escape is too easily pressed to throw text away.
    if (event.key === 'Escape' && text === '') closeDraft(slot);
  }

  if (draft?.sending) return <Sending user={slot.user} text={text} />;
  const kind = slot.context.comment ? 'reply' : 'comment';
  return (
    <div className={classes.composer}>
      {draft?.error && <Problem>{t('comments.notPosted', { reason: draft.error })}</Problem>}
      <Textarea
        ref={input}
        aria-label={t(`comments.write.${kind}`)}
        placeholder={t(`comments.write.${kind}`)}
        dir="auto"
        autosize
        minRows={2}
        maxRows={16}
        value={text}
        onChange={(event) => typeInDraft(slot, event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Group gap="xs" justify="end" wrap="nowrap">
        <span className={classes.hint}>{t('comments.hint')}</span>
        {!standing && (
          <Button variant="default" onClick={() => closeDraft(slot)}>
            {t('common.cancel')}
          </Button>
        )}
        <Button disabled={text.trim() === ''} onClick={() => sendDraft(slot)}>
          {t('comments.post')}
        </Button>
      </Group>
    </div>
  );
}
