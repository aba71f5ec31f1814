import { ActionIcon, Popover, Tooltip, UnstyledButton } from '@mantine/core';
import { t } from 'i18next';
import { CircleCheck, CircleDashed, Hand, ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewView, VoteView } from '../../../../models/contracts/reviews/reviews.ts';
import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { membersIn, useDirectory, useGroup } from '../../../sync/directory.ts';
import { act, dataIn } from '../../../sync/review-view.ts';
import { Principal } from '../../../ui/people/Principal.tsx';
import own from './group-tally.module.css';
import classes from './management.module.css';
import { explainTurn } from './wording.ts';

interface Props {
  review: ReviewView;
  id: string;
}

export function VoteMark({ vote }: { vote: VoteView | undefined }): ReactNode {
  if (!vote) return <CircleDashed role="img" aria-label={t('review.notVoted')} />;
  const choice = vote.value === 1 ? 'up' : 'down';
  const Icon = vote.value === 1 ? ThumbsUp : ThumbsDown;
  const tone = vote.value === 1 ? 'var(--good)' : 'var(--bad)';
  return (
    <>
      {vote.isStale && (
        <small title={t('review.aboutStale')}>{t('review.stale', { version: vote.version })}</small>
      )}
      <Icon
        role="img"
        aria-label={t(`review.voted.${choice}`)}
        color={vote.isStale ? undefined : tone}
      />
    </>
  );
}

const GROUP_MARKS = {
  opposed: [ThumbsDown, 'bad'],
  met: [CircleCheck, 'good'],
  waiting: [CircleDashed, 'muted'],
} as const;

const WIDE_FROM_MEMBERS = 15;

/** How a group has voted. It opens a menu of its members, each with their vote. */
export function GroupTally({ review, id }: Props): ReactNode {
  const name = useGroup(id)?.name ?? bareId(id);
  const members = membersIn(useDirectory().groups, [id]).filter((user) => user !== review.author);
  const up = members.filter((user) => review.upVotes.includes(user)).length;
  const isHeld = review.blockers.some(
    (blocker) => 'group' in blocker && blocker.group === bareId(id),
  );
  const label = t('manage.groupVotes', { up, count: members.length });
  const isOpposed = members.some((user) => review.downVotes.includes(user));
  const standing = up > 0 && !isHeld ? 'met' : 'waiting';
  const [Icon, tone] = GROUP_MARKS[isOpposed ? 'opposed' : standing];
  const isWide = members.length >= WIDE_FROM_MEMBERS;
  return (
    <Popover position="bottom-end" shadow="md" width={isWide ? 600 : 280} trapFocus returnFocus>
      <Popover.Target>
        <UnstyledButton className={own.tally} aria-label={t('manage.groupMenu', { name })}>
          <small aria-hidden>
            {up}/{members.length}
          </small>
          <Icon role="img" aria-label={label} color={`var(--${tone})`} />
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown className={own.members}>
        <p>{members.length > 0 ? label : t('groups.noMembers')}</p>
        <ul>
          {members.map((user) => (
            <li key={user}>
              <Principal id={user} linked />
              <VoteMark vote={dataIn(review, user).vote} />
            </li>
          ))}
        </ul>
      </Popover.Dropdown>
    </Popover>
  );
}

/** Shows whose turn it is, and passes it by a click. */
export function TurnMark({ review, id }: Props): ReactNode {
  const me = useUser()?.id;
  const turn = review.turns.find(({ user }) => user === id);
  const isAsleep = review.draft || tabOf(review) === 'closed';
  if (isGroup(id) || isAsleep || (!me && !turn)) return null;
  const body = turn ? { remove: [id] } : { add: [id] };
  return (
    <Tooltip
      label={turn ? t('turns.clickToEnd', { reason: explainTurn(turn) }) : t('turns.give', { id })}
    >
      <ActionIcon
        size={24}
        className={classes.turn}
        data-own={id === me || undefined}
        aria-label={t('turns.of', { id })}
        aria-pressed={turn !== undefined}
        onClick={() =>
          me && act(call('PATCH /reviews/:id/turns', { params: { id: review.id }, body }))
        }
      >
        <Hand />
      </ActionIcon>
    </Tooltip>
  );
}
