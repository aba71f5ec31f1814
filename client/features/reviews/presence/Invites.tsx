import { Button } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { t } from 'i18next';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { ASK_SECONDS } from '../../../../models/contracts/constants.ts';
import type { AskView } from '../../../../models/contracts/reviews/invites.ts';
import type { Presentation } from '../../../../models/contracts/reviews/presence.ts';
import { parseReviewAddress } from '../../../../models/rules/reviews/review-page.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useName } from '../../../api/people.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Avatar } from '../../../ui/people/Person.tsx';
import classes from './cards.module.css';
import { walk } from './walk-store.ts';

const ANSWER_SHOWN_MS = 10_000;

interface CardProps {
  user: string;
  says: 'asked' | 'joined' | 'declined' | 'presenting';
  about: Pick<Presentation, 'review' | 'title'>;
  children: ReactNode;
}

function Card({ user, says, about, children }: CardProps): ReactNode {
  const text = t(`invites.says.${says}`, { name: useName(user) ?? user });
  return (
    <section className={classes.card} aria-label={text}>
      <Avatar id={user} size={24} />
      <p>
        {text}
        <small title={about.title}>
          #{about.review} <bdi>{about.title}</bdi>
        </small>
      </p>
      {children}
    </section>
  );
}

function Dismiss({ onClick }: { onClick(): void }): ReactNode {
  return (
    <IconButton small label={t('common.dismiss')} onClick={onClick}>
      <X />
    </IconButton>
  );
}

function useShownReview(): number | undefined {
  return parseReviewAddress(useLocation().pathname)?.id;
}

/** Opens a review, and follows someone there. */
function useJoin(review: number, leader: string): () => void {
  const [navigate, shown] = [useNavigate(), useShownReview()];
  return () => {
    walk().accepted = { review, leader };
    if (shown !== review) void navigate(`/reviews/${review}`);
  };
}

/** True for some time, or until it is ended. */
function useLasting(milliseconds: number): [lasts: boolean, end: () => void] {
  const [lasts, setLasts] = useState(true);
  const end = (): void => setLasts(false);
  useTimeout(end, milliseconds, { autoInvoke: true });
  return [lasts, end];
}

function Question({ ask }: { ask: AskView }): ReactNode {
  const [lasts, end] = useLasting(ASK_SECONDS * 1000);
  const join = useJoin(ask.review, ask.from);
  if (!lasts) return null;

  function answer(state: 'joined' | 'declined'): void {
    end();
    if (state === 'joined') join();
    const input = { params: { id: ask.review }, body: { state } };
    call('POST /reviews/:id/asks/answer', input).catch(reportFailure);
  }
  return (
    <Card user={ask.from} says="asked" about={ask}>
      <Button variant="default" h={28} px={8} onClick={() => answer('declined')}>
        {t('invites.decline')}
      </Button>
      <Button h={28} px={8} onClick={() => answer('joined')}>
        {t('presence.actions.presenting')}
      </Button>
    </Card>
  );
}

function Answer({ ask }: { ask: AskView }): ReactNode {
  const [lasts, end] = useLasting(ANSWER_SHOWN_MS);
  return (
    lasts && (
      <Card user={ask.to} says={ask.state} about={ask}>
        <Dismiss onClick={end} />
      </Card>
    )
  );
}

/** An answer is news only in a window that saw the question open. */
function OwnQuestion({ ask }: { ask: AskView }): ReactNode {
  const [wasOpen] = useState(ask.state === 'asked');
  return wasOpen && ask.state !== 'asked' && <Answer ask={ask} />;
}

function Invitation({ presenter, of }: { presenter: string; of: Presentation }): ReactNode {
  const [isDone, setDone] = useState(false);
  const join = useJoin(of.review, presenter);
  // The review's own page invites whoever is on it.
  if (useShownReview() === of.review && !isDone) setDone(true);
  return (
    !isDone && (
      <Card user={presenter} says="presenting" about={of}>
        <Button h={28} px={8} onClick={join}>
          {t('presence.actions.presenting')}
        </Button>
        <Dismiss onClick={() => setDone(true)} />
      </Card>
    )
  );
}

/** What colleagues invite the user to, on any page. It floats, and never takes the focus. */
export function Invites({ user }: { user: string }): ReactNode {
  const { asks = [], presentations = [] } = useRoom('invites', user).data ?? {};
  return (
    <div className={classes.invites} aria-live="polite" data-walk>
      {asks.map((ask) =>
        ask.from === user ? (
          <OwnQuestion key={ask.id} ask={ask} />
        ) : (
          ask.state === 'asked' && <Question key={ask.id} ask={ask} />
        ),
      )}
      {presentations.flatMap((one) =>
        one.presenters
          .filter((presenter) => presenter !== user)
          .map((presenter) => (
            <Invitation key={`${one.review} ${presenter}`} presenter={presenter} of={one} />
          )),
      )}
    </div>
  );
}
