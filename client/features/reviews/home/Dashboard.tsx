import { Title } from '@mantine/core';
import { t } from 'i18next';
import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DashboardEntry } from '../../../../models/contracts/reviews/dashboard.ts';
import type { Turn } from '../../../../models/contracts/reviews/readiness.ts';
import { useNamesOf } from '../../../api/people.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Avatar } from '../../../ui/people/Person.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { Description, Place, State } from '../list/columns.tsx';
import { Readiness } from '../management/Readiness.tsx';
import { explainTurn } from '../management/wording.ts';
import classes from './home.module.css';
import { type DashboardSection, groupIntoSections, turnOf } from './sections.ts';

function Reason({ turn }: { turn: Turn }): ReactNode {
  useNamesOf(turn.by ? [turn.by] : []);
  return (
    <span className={classes.reason}>
      <Hand /> {explainTurn(turn)}
    </span>
  );
}

function Entry({ review, user }: { review: DashboardEntry; user: string }): ReactNode {
  const turn = turnOf(review, user);
  const hasOwnConflict = review.author === user && Boolean(review.drift?.count);
  return (
    <li className={classes.entry}>
      <State review={review} />
      <div>
        <p>
          <Description review={review} />
        </p>
        {turn && !(hasOwnConflict && turn.reason === 'conflict') && <Reason turn={turn} />}
        {(!turn || hasOwnConflict) && <Readiness review={review} />}
      </div>
      <span className={classes.place}>
        <Place review={review} />
      </span>
      <Avatar id={review.author} />
      <Time at={turn?.since ?? review.updated} />
    </li>
  );
}

/** What needs the viewer, then what they are waiting for. */
export function Dashboard({ user }: { user: string }): ReactNode {
  const room = useRoom('dashboard');
  if (!room.data) return <Unloaded of={room} />;

  const sections = Object.entries(groupIntoSections(room.data.reviews, user)) as [
    DashboardSection,
    DashboardEntry[],
  ][];
  return sections
    .filter(([section, reviews]) => section === 'turn' || reviews.length > 0)
    .map(([section, reviews]) => (
      <section key={section} className={classes.section} aria-label={t(`dashboard.${section}`)}>
        <Title order={2}>
          {t(`dashboard.${section}`)} <small>{reviews.length || ''}</small>
        </Title>
        <ul>
          {reviews.length === 0 && <li className={classes.entry}>{t('dashboard.nothing')}</li>}
          {reviews.map((review) => (
            <Entry key={review.id} review={review} user={user} />
          ))}
        </ul>
      </section>
    ));
}
