import { t } from 'i18next';
import { CircleCheck, Radio, Users } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import type {
  Pairing,
  UserSummary,
  WaitingReview,
  WallItem,
} from '../../../../models/contracts/feeds/wall.ts';
import { DAY, MINUTE } from '../../../../models/rules/durations.ts';
import { SHOWN } from '../../../../models/rules/feeds/wall.ts';
import { TestsMark } from '../../../ui/marks/RunMark.tsx';
import { Time } from '../../../ui/Time.tsx';
import { MARKS } from '../activity/marks.ts';
import { Sentence } from '../activity/Sentence.tsx';
import { targetOf } from '../activity/wording.ts';
import classes from './lists.module.css';
import { Panel, Quiet } from './Panel.tsx';
import { formatSpan } from './time.ts';
import { WallAvatar } from './WallAvatar.tsx';

const AVATARS_SHOWN = 3;

function namesOf(users: readonly UserSummary[]): string[] {
  return users.map(({ name }) => name);
}

/** Rows keep the height that they have in a full list. */
function Rows({ slots, children }: { slots: number; children: ReactNode }): ReactNode {
  return (
    <ol className={classes.rows} style={{ '--slots': slots } as CSSProperties}>
      {children}
    </ol>
  );
}

function WaitingRow({ review, now }: { review: WaitingReview; now: number }): ReactNode {
  const wait = now - review.since;
  return (
    <li>
      <b className={classes.wait} data-long={wait >= DAY || undefined}>
        {wait < MINUTE ? t('wall.waiting.new') : formatSpan(wait)}
      </b>
      <div className={classes.words}>
        <p dir="auto">{review.title}</p>
        <p>
          #{review.id} · <bdi>{review.author.name}</bdi> ·{' '}
          {review.turns.length > 0
            ? t('wall.waiting.turn', { names: namesOf(review.turns) })
            : t('wall.waiting.nobody')}
        </p>
      </div>
      <span className={classes.tests}>
        <TestsMark status={review.tests} />
      </span>
      <WallAvatars users={review.turns} />
    </li>
  );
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

interface WaitingProps {
  reviews: readonly WaitingReview[];
  count: number;
  now: number;
}

export function Waiting({ reviews, count, now }: WaitingProps): ReactNode {
  const note = count > 0 && t('wall.waiting.count', { count });
  return (
    <Panel area="waiting" title={t('wall.waiting.title')} note={note}>
      {count === 0 ? (
        <Quiet icon={CircleCheck} text={t('wall.waiting.empty')} />
      ) : (
        <Rows slots={SHOWN.waiting}>
          {reviews.slice(0, SHOWN.waiting).map((review) => (
            <WaitingRow key={review.id} review={review} now={now} />
          ))}
        </Rows>
      )}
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
      <div className={classes.words}>
        <p className={classes.sentence}>
          <Sentence
            item={item}
            user={item.user.name}
            author={item.behalfOf?.name}
            target={targetOf(item)}
          />
        </p>
        <p dir="auto">{item.title}</p>
      </div>
      <Time at={item.time} />
    </li>
  );
}

export function Activity({ items }: { items: readonly WallItem[] }): ReactNode {
  return (
    <Panel area="activity" title={t('wall.activity.title')}>
      {items.length === 0 ? (
        <Quiet icon={Radio} text={t('wall.activity.empty')} />
      ) : (
        <Rows slots={SHOWN.activity}>
          {items.map((item) => (
            <ActivityRow key={item.id} item={item} />
          ))}
        </Rows>
      )}
    </Panel>
  );
}

function PairingRow({ pairing: { people, path, review } }: { pairing: Pairing }): ReactNode {
  return (
    <li>
      <WallAvatars users={people} />
      <div className={classes.words}>
        <p>{t('wall.pairing.names', { names: namesOf(people) })}</p>
        <p>{review ? t('wall.pairing.inReview', { path, id: review }) : path}</p>
      </div>
    </li>
  );
}

export function Pairings({ pairings }: { pairings: readonly Pairing[] }): ReactNode {
  const more = pairings.length - SHOWN.pairings;
  const note = more > 0 && t('wall.pairing.more', { count: more });
  return (
    <Panel area="pairing" title={t('wall.pairing.title')} note={note}>
      {pairings.length === 0 ? (
        <Quiet icon={Users} text={t('wall.pairing.empty')} />
      ) : (
        <Rows slots={SHOWN.pairings}>
          {pairings.slice(0, SHOWN.pairings).map((pairing) => (
            <PairingRow key={pairing.id} pairing={pairing} />
          ))}
        </Rows>
      )}
    </Panel>
  );
}
