import { Textarea } from '@mantine/core';
import { readSessionStorageValue, useSessionStorage } from '@mantine/hooks';
import { t } from 'i18next';
import { SendHorizontal, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { ChatMessage } from '../../../../models/contracts/editing/chat.ts';
import { MINUTE } from '../../../../models/rules/durations.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { applyToRoom, useRoom } from '../../../sync/rooms.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { Problem, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import classes from './chat.module.css';

/** Someone's messages within this time stand under one name. */
const GROUPED_SECONDS = 5 * MINUTE;
const NEAR_END_PX = 40;

function Message({
  message,
  previous,
}: {
  message: ChatMessage;
  previous: ChatMessage | undefined;
}): ReactNode {
  const { id, user, time, body } = message;
  const me = useUser();
  const continues = previous?.user === user && time - previous.time < GROUPED_SECONDS;
  return (
    <div className={classes.message}>
      {!continues && (
        <div className={classes.byline}>
          <Person id={user} /> <Time at={time} />
        </div>
      )}
      <p dir="auto">{body}</p>
      {(me?.id === user || me?.isAdmin) && (
        <IconButton
          small
          label={t('editor.chat.erase')}
          onClick={() => call('DELETE /chat/:id', { params: { id } }).catch(reportFailure)}
        >
          <Trash2 />
        </IconButton>
      )}
    </div>
  );
}

function Writer({ topic, user }: { topic: string; user: string }): ReactNode {
  // Closing the chat or reloading the page loses nothing.
  const unsent = { key: `chat ${user} ${topic}`, defaultValue: '', getInitialValueInEffect: false };
  const [text, change] = useSessionStorage(unsent);
  const [problem, setProblem] = useState<string | null>(null);

  async function send(): Promise<void> {
    if (text.trim() === '') return;
    const review = reviewOfTopic(topic);
    const body = { body: text };
    change('');
    setProblem(null);
    try {
      const data = await (review
        ? call('POST /reviews/:id/chat', { params: { id: review }, body })
        : call('POST /edits/:id/chat', { params: { id: topic.slice('edits/'.length) }, body }));
      applyToRoom(`chat:${topic}`, { type: 'chat.added', data });
    } catch (error) {
      change([text, readSessionStorageValue(unsent)].filter(Boolean).join('\n'));
      const { fields, message } = asFailure(error);
      setProblem(fields.body ?? message);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void send();
  }

  return (
    <div className={classes.writer}>
      {problem && <Problem>{problem}</Problem>}
      <Textarea
        aria-label={t('editor.chat.write')}
        placeholder={t('editor.chat.write')}
        autosize
        maxRows={6}
        data-autofocus
        value={text}
        onChange={(event) => change(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        rightSection={
          <IconButton small label={t('editor.chat.send')} onClick={send}>
            <SendHorizontal />
          </IconButton>
        }
      />
    </div>
  );
}

/** The chat of a review, or of an edit that has none. */
export function Chat({ topic, readOnly }: { topic: string; readOnly?: boolean }): ReactNode {
  const room = useRoom('chat', topic);
  const user = useUser();
  const messages = room.data?.messages;
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);

  // Someone who has scrolled up is reading, and stays there.
  const last = messages?.at(-1);
  useLayoutEffect(() => {
    if (last && (isAtEnd.current || last.user === user?.id))
      log.current?.scrollTo(0, log.current.scrollHeight);
  }, [last, user]);

  return (
    <div className={classes.chat}>
      <div
        ref={log}
        className={classes.log}
        role="log"
        aria-label={t('editor.chat.title')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
        }}
      >
        {!messages && <Unloaded of={room} />}
        {messages && (
          <p className={classes.about}>
            {t(reviewOfTopic(topic) ? 'editor.chat.ofReview' : 'editor.chat.ofEdit')}
          </p>
        )}
        {messages?.map((message, index) => (
          <Message key={message.id} message={message} previous={messages[index - 1]} />
        ))}
      </div>
      {user && !readOnly && <Writer key={topic} topic={topic} user={user.id} />}
    </div>
  );
}
