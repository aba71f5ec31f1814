import { Title } from '@mantine/core';
import { t } from 'i18next';
import { Hand } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { DashboardEntry } from '../../../../models/contracts/reviews/dashboard.ts';
import type { Turn } from '../../../../models/contracts/reviews/readiness.ts';
import { useNamesOf } from '../../../api/people.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useVisit } from '../../../ui/hooks/use-visit.ts';
import { Unloaded } from '../../../ui/States.tsx';
import { newestCopies } from '../list/order.ts';
import { HeldArea } from '../list/rows/HeldArea.tsx';
import { ReviewTable } from '../list/rows/ReviewTable.tsx';
import { useHeldRows } from '../list/rows/use-held-rows.ts';
import { useRowKeys } from '../list/rows/use-row-keys.ts';
import { Readiness } from '../management/Readiness.tsx';
import { explainTurn } from '../management/wording.ts';
import classes from './home.module.css';
import { inSections, SECTIONS, type SectionRow, turnOf } from './sections.ts';

function Reason({ turn }: { turn: Turn }): ReactNode {
  useNamesOf(turn.by ? [turn.by] : []);
  return (
    <span className={classes.reason}>
      <Hand />
      <span>{explainTurn(turn)}</span>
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

interface Props {
  user: string;
  reviews: readonly DashboardEntry[];
  snapshot: object | null;
}

/**
 * The rows, and those that events have taken out since the snapshot. A loss of access brings a new
 * snapshot, so nothing older is kept.
 */
function useKnown(rows: readonly SectionRow[], snapshot: object | null): Map<number, SectionRow> {
  const [seen, setSeen] = useState({ rows, snapshot, known: newestCopies(rows) });
  if (seen.rows === rows && seen.snapshot === snapshot) return seen.known;
  const earlier = seen.snapshot === snapshot ? seen.known.values() : [];
  const known = newestCopies([...earlier, ...rows]);
  setSeen({ rows, snapshot, known });
  return known;
}

function Sections({ user, reviews, snapshot }: Props): ReactNode {
  const rows = useMemo(() => inSections(reviews, user), [reviews, user]);
  const held = useHeldRows({ rows, known: useKnown(rows, snapshot) });
  return (
    <HeldArea held={held} className={classes.sections}>
      {SECTIONS.map((section) => {
        const isHere = (row: SectionRow): boolean => row.section === section;
        const shown = held.shown.filter(isHere);
        const label = t(`dashboard.${section}`);
        if (shown.length === 0 && section !== 'turn') return null;
        return (
          <section key={section} className={classes.section} aria-label={label}>
            <Title order={2}>
              {label} <small>{rows.filter(isHere).length || ''}</small>
            </Title>
            {shown.length === 0 ? (
              <p>{t(rows.some(isHere) ? 'dashboard.arrived' : 'dashboard.nothing')}</p>
            ) : (
              <ReviewTable
                label={label}
                reviews={shown}
                order="updated"
                absenceOf={held.absenceOf}
                noteOf={(review) => <Note review={review} user={user} />}
                turnOf={(review) => turnOf(review, user)}
              />
            )}
          </section>
        );
      })}
    </HeldArea>
  );
}

/** What needs the viewer, then what they are waiting for. */
export function Dashboard({ user }: { user: string }): ReactNode {
  const room = useRoom('dashboard');
  const visit = useVisit();
  useRowKeys();
  if (!room.data) return <Unloaded of={room} />;
  return <Sections key={visit} user={user} reviews={room.data.reviews} snapshot={room.snapshot} />;
}
