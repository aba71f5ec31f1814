import { t } from 'i18next';
import { Presentation as PresentationIcon, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import type {
  Pairing,
  UserSummary,
  WaitingReview,
  Wall,
  WallItem,
} from '../../../../models/contracts/feeds/wall.ts';
import type { Presentation } from '../../../../models/contracts/reviews/presence.ts';
import { HOUR, MINUTE } from '../../../../models/rules/durations.ts';
import { SHOWN } from '../../../../models/rules/feeds/wall.ts';
import { TestsMark } from '../../../ui/marks/RunMark.tsx';
import { Time } from '../../../ui/Time.tsx';
import { MARKS } from '../activity/marks.ts';
import { Sentence } from '../activity/Sentence.tsx';
import { targetOf } from '../activity/wording.ts';
import { Line, WithNames } from './Line.tsx';
import classes from './lists.module.css';
import { nameOnWall } from './names.ts';
import { Panel } from './Panel.tsx';
import { formatSpan } from './time.ts';
import { WallAvatar } from './WallAvatar.tsx';

const AVATARS_SHOWN = 3;

export interface PanelProps {
  wall: Wall;
  now: number;
}

function namesOf(users: readonly UserSummary[]): string {
  return t('wall.names', { names: users.map(nameOnWall) });
}

function WallAvatars({ users }: { users: readonly UserSummary[] }): ReactNode {
  return (
    <span className={classes.avatars}>
      {users.slice(0, AVATARS_SHOWN).map((user) => (
        <WallAvatar key={user.id} user={user} />
      ))}
    </span>
  );
}

function WaitingRow({
  review,
  wait,
  isOverdue,
}: {
  review: WaitingReview;
  wait: number;
  isOverdue: boolean;
}): ReactNode {
  return (
    <li>
      <b className={classes.wait} data-long={isOverdue || undefined}>
        {wait < MINUTE ? t('wall.waiting.new') : formatSpan(wait)}
      </b>
      <div className={classes.words}>
        <p dir="auto">{review.title}</p>
        <Line>
          #{review.id} · <bdi className={classes.author}>{nameOnWall(review.author)}</bdi> ·{' '}
          {review.turns.length > 0 ? (
            <WithNames text="wall.waiting.turn" names={namesOf(review.turns)} />
          ) : (
            t('wall.waiting.nobody')
          )}
        </Line>
      </div>
      <span className={classes.mark}>
        <TestsMark status={review.tests} />
      </span>
      <WallAvatars users={review.turns} />
    </li>
  );
}

export function Waiting({ wall, now }: PanelProps): ReactNode {
  const { waiting, waitingCount: count, layout } = wall;
  const limit = layout.overdueHours * HOUR;
  const overdue = waiting.filter(({ since }) => now - since >= limit).length;
  // A wall holds only the longest waits.
  const mayBeMore = overdue === waiting.length && overdue < count;
  const note = (
    <>
      {overdue > 0 && (
        <b className={classes.alarm}>
          {t(mayBeMore ? 'wall.waiting.overdueAtLeast' : 'wall.waiting.overdue', {
            overdue,
            hours: layout.overdueHours,
          })}
        </b>
      )}
      {t('wall.waiting.count', { count })}
    </>
  );
  const shown = waiting.slice(0, SHOWN.waiting);
  return (
    <Panel kind="waiting" title={t('wall.panels.waiting')} note={note} rows={shown.length}>
      <ol className={classes.rows}>
        {shown.map((review) => (
          <WaitingRow
            key={review.id}
            review={review}
            wait={now - review.since}
            isOverdue={now - review.since >= limit}
          />
        ))}
      </ol>
    </Panel>
  );
}

function ActivityRow({ item }: { item: WallItem }): ReactNode {
  const [Icon, tone] = MARKS[item.action];
  return (
    <li>
      <span className={classes.marked}>
        <WallAvatar user={item.user} />
        <Icon color={`var(--${tone})`} />
      </span>
      <div className={`${classes.words} ${classes.sentence} ${classes.deed}`}>
        <Line>
          <Sentence
            item={item}
            user={nameOnWall(item.user)}
            author={item.behalfOf ? <span>{nameOnWall(item.behalfOf)}</span> : undefined}
            target={targetOf(item)}
          />
        </Line>
        <Line>
          <bdi>{item.title}</bdi>
          <Time at={item.time} />
        </Line>
      </div>
    </li>
  );
}

export function Activity({ wall: { activity } }: PanelProps): ReactNode {
  return (
    <Panel kind="activity" title={t('wall.panels.activity')} rows={activity.length}>
      <ol className={classes.rows}>
        {activity.map((item) => (
          <ActivityRow key={item.id} item={item} />
        ))}
      </ol>
    </Panel>
  );
}

function PairingRow({ pairing: { people, path, review } }: { pairing: Pairing }): ReactNode {
  return (
    <li>
      <WallAvatars users={people} />
      <div className={`${classes.words} ${classes.sentence}`}>
        <Line>
          <WithNames text="wall.together.pairing" names={namesOf(people)} />
        </Line>
        <p>{review ? t('wall.together.inReview', { path, id: review }) : path}</p>
      </div>
      <span className={classes.mark}>
        <SquarePen color="var(--info)" />
      </span>
    </li>
  );
}

function PresentationRow({
  presentation,
  known,
}: {
  presentation: Presentation;
  known: UserSummary[];
}): ReactNode {
  const people = presentation.presenters.map(
    (id) => known.find((user) => user.id === id) ?? { id, name: id, avatar: null },
  );
  return (
    <li>
      <WallAvatars users={people} />
      <div className={`${classes.words} ${classes.sentence}`}>
        <Line>
          <WithNames
            text="wall.together.presenting"
            names={namesOf(people)}
            count={people.length}
          />
        </Line>
        <p>
          #{presentation.review} · <bdi>{presentation.title}</bdi>
        </p>
      </div>
      <span className={classes.mark}>
        <PresentationIcon color="var(--info)" />
      </span>
    </li>
  );
}

export function Together({ wall: { presentations, presenters, pairings } }: PanelProps): ReactNode {
  const rows = [
    ...presentations.map((one) => (
      <PresentationRow key={one.review} presentation={one} known={presenters} />
    )),
    ...pairings.map((pairing) => <PairingRow key={pairing.id} pairing={pairing} />),
  ];
  const shown = rows.slice(0, SHOWN.together);
  const note = rows.length > 1 && t('wall.together.count', { count: rows.length });
  return (
    <Panel kind="together" title={t('wall.panels.together')} note={note} rows={shown.length}>
      <ol className={classes.rows}>{shown}</ol>
    </Panel>
  );
}
