import { Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Ban, TreePalm } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Absence } from '../../../models/contracts/people/users.ts';
import { dayOfReturn } from '../../../models/rules/people/absence.ts';
import { bareId, isGroup } from '../../../models/rules/people/principals.ts';
import { nameOf, useAccount, useNamesOf } from '../../api/people.ts';
import { membersIn, useDirectory, useGroup } from '../../sync/directory.ts';
import { Fact } from '../Page.tsx';
import { formatCalendarDay } from '../Time.tsx';
import classes from '../ui.module.css';
import { Avatar, Initials, Name } from './Person.tsx';

const MAX_IN_TOOLTIP = 100;

export function pageOf(principal: string): string {
  return `/${isGroup(principal) ? 'groups' : 'users'}/${encodeURIComponent(bareId(principal))}`;
}

export function describeAbsence({ until, note }: Absence): string {
  const away =
    until === null
      ? t('profile.away')
      : t('profile.awayUntil', { day: formatCalendarDay(dayOfReturn(until)) });
  return note ? `${away}: ${note}` : away;
}

function UserLabel({ id }: { id: string }): ReactNode {
  const { away, disabled } = useAccount(id) ?? {};
  return (
    <>
      <Avatar id={id} />
      <Name id={id} />
      {disabled && (
        <Tooltip label={t('disabling.mark')}>
          <Ban className={classes.away} role="img" aria-label={t('disabling.mark')} />
        </Tooltip>
      )}
      {away && (
        <Tooltip label={describeAbsence(away)}>
          <TreePalm className={classes.away} role="img" aria-label={describeAbsence(away)} />
        </Tooltip>
      )}
    </>
  );
}

function MemberNames({ id }: { id: string }): ReactNode {
  const members = membersIn(useDirectory().groups, [id]);
  const named = members.slice(0, MAX_IN_TOOLTIP);
  useNamesOf(named);
  const names = named.map(nameOf).join(', ');
  return members.length > MAX_IN_TOOLTIP ? `${names}, …` : names || t('groups.noMembers');
}

function GroupLabel({ id }: { id: string }): ReactNode {
  const name = useGroup(id)?.name ?? bareId(id);
  return (
    <>
      <Initials id={id} name={name} isGroup />
      <Tooltip label={<MemberNames id={id} />} multiline maw={600}>
        <bdi className={classes.name}>{name}</bdi>
      </Tooltip>
    </>
  );
}

/** A user or a group. `linked` leads to their page. */
export function Principal({ id, linked }: { id: string; linked?: boolean }): ReactNode {
  const label = isGroup(id) ? <GroupLabel id={id} /> : <UserLabel id={id} />;
  if (!linked) return <span className={classes.person}>{label}</span>;
  return (
    <Link to={pageOf(id)} className={classes.person}>
      {label}
    </Link>
  );
}

/** A titled list for a page's side. With nobody in it there is nothing, not even the title. */
export function PrincipalList({
  title,
  ids,
}: {
  title: string;
  ids: readonly string[];
}): ReactNode {
  if (ids.length === 0) return null;
  return (
    <Fact title={title}>
      <ul>
        {ids.map((id) => (
          <li key={id}>
            <Principal id={id} linked />
          </li>
        ))}
      </ul>
    </Fact>
  );
}
