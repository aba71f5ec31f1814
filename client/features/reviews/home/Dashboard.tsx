import { Title } from '@mantine/core';
import { t } from 'i18next';
import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DashboardEntry } from '../../../../models/contracts/reviews/dashboard.ts';
import type { Turn } from '../../../../models/contracts/reviews/readiness.ts';
import { useNamesOf } from '../../../api/people.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { withStacksTogether } from '../list/order.ts';
import { ReviewTable } from '../list/rows/ReviewTable.tsx';
import { useRowKeys } from '../list/rows/use-row-keys.ts';
import { Readiness } from '../management/Readiness.tsx';
import { explainTurn } from '../management/wording.ts';
import classes from './home.module.css';
import { type DashboardSection, groupIntoSections, turnOf } from './sections.ts';

function Reason({ turn }: { turn: Turn }): ReactNode {
  useNamesOf(turn.by ? [turn.by] : []);
  return (
    <span className={classes.reason}>
      <Hand />
      <span>
        {explainTurn(turn)} <Time at={turn.since} />
      </span>
    </span>
  );
}

/** Why it is the viewer's turn, or else what the review waits for. */
function Note({ review, user }: { review: DashboardEntry; user: string }): ReactNode {
  const turn = turnOf(review, user);
  const hasOwnConflict = review.author === user && Boolean(review.drift?.count);
  return (
    <div className={classes.note}>
      {turn && !(hasOwnConflict && turn.reason === 'conflict') && <Reason turn={turn} />}
      {(!turn || hasOwnConflict) && <Readiness review={review} />}
    </div>
  );
}

/** What needs the viewer, then what they are waiting for. */
export function Dashboard({ user }: { user: string }): ReactNode {
  const room = useRoom('dashboard');
  useRowKeys();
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
        {reviews.length === 0 ? (
          <p>{t('dashboard.nothing')}</p>
        ) : (
          <ReviewTable
            label={t(`dashboard.${section}`)}
            reviews={withStacksTogether(reviews)}
            order="updated"
            noteOf={(review) => <Note review={review} user={user} />}
          />
        )}
      </section>
    ));
}
