import { Button, VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import { MessageSquare, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { hashOfComment } from '../../../../models/rules/comments/comments.ts';
import { useName } from '../../../api/people.ts';
import { useUser } from '../../../api/session.ts';
import { BAR_PX } from '../../../diff/navigation/row-elements.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import classes from '../common/comments.module.css';

/** Rows are drawn a moment after their comment arrives, and scrolling brings others into view. */
const LOOK_EVERY_MS = 250;

/** Whether the comment is in the window, or the marker that stands for it. */
function isInView({ id }: Comment): boolean {
  const box = document.querySelector(`#c${id}, [data-holds~="${id}"]`)?.getBoundingClientRect();
  return box !== undefined && box.bottom > BAR_PX && box.top < window.innerHeight;
}

function Announcement({ comment: { user, context } }: { comment: Comment }): ReactNode {
  const name = useName(user) ?? user;
  const place = context.line ? `${context.name}:${context.line}` : context.name;
  return place ? t('arrivals.announceOn', { name, place }) : t('arrivals.announce', { name });
}

/** Announces other people's new comments, and offers those that have not been on screen. */
export function NewComments({ comments }: { comments: readonly Comment[] }): ReactNode {
  const user = useUser()?.id;
  const [known] = useState(() => new Set(comments.map(({ id }) => id)));
  const arrived = useMemo(
    () => comments.filter((comment) => !known.has(comment.id) && comment.user !== user),
    [comments, known, user],
  );
  /** By id, for each that has been looked for. */
  const [wasSeen, setSeen] = useState(new Map<number, boolean>());

  useEffect(() => {
    const open = arrived.filter(({ id }) => !wasSeen.get(id));
    if (open.length === 0) return undefined;
    const timer = setInterval(() => {
      const found = open.map((comment) => [comment.id, isInView(comment)] as const);
      const news = found.filter(([id, seen]) => wasSeen.get(id) !== seen);
      if (news.length > 0) setSeen(new Map([...wasSeen, ...news]));
    }, LOOK_EVERY_MS);
    return (): void => clearInterval(timer);
  }, [arrived, wasSeen]);

  const navigate = useNavigate();
  const onComments = useLocation().hash.startsWith('#comments');
  const unseen = arrived.filter(({ id }) => wasSeen.get(id) === false);
  const [next] = unseen;
  const latest = arrived.at(-1);

  function settle(settled: readonly Comment[]): void {
    setSeen(new Map([...wasSeen, ...settled.map(({ id }) => [id, true] as const)]));
  }

  function show(comment: Comment): void {
    settle([comment]);
    const hash = onComments ? `#comments,c${comment.id}` : hashOfComment(comment);
    void navigate({ hash }, { preventScrollReset: true });
  }

  return (
    <>
      <VisuallyHidden aria-live="polite">
        {latest && <Announcement key={latest.id} comment={latest} />}
      </VisuallyHidden>
      {next && (
        <div className={classes.arrivals}>
          <Button
            variant="subtle"
            color="gray"
            c="inherit"
            radius="xl"
            h={28}
            leftSection={<MessageSquare />}
            onClick={() => show(next)}
          >
            {t('arrivals.offer', { count: unseen.length })}
          </Button>
          <IconButton small label={t('arrivals.dismiss')} onClick={() => settle(unseen)}>
            <X />
          </IconButton>
        </div>
      )}
    </>
  );
}
