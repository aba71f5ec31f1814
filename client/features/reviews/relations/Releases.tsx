import { Anchor, Popover } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Holders } from '../../../../models/contracts/reviews/relations.ts';
import { useCall } from '../../../api/use-call.ts';
import classes from './details.module.css';
import { Unread } from './Unread.tsx';
import { useMark } from './use-mark.ts';

interface Props {
  kind: 'changes' | 'reviews';
  original: { id: number; depot: string };
}

function summaryOf({ first, count }: Holders): string[] {
  return first.slice(0, 1).map(({ name }) => (count > 1 ? `${name} +${count - 1}` : name));
}

function HolderList({ title, first, count }: Holders & { title: string }): ReactNode {
  if (count === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul className={classes.holders} aria-label={title}>
        {first.map(({ name, isCopy }) => (
          <li key={name}>
            <code>{name}</code> {isCopy && <small>{t('relations.asCopy')}</small>}
          </li>
        ))}
        {count > first.length && <li>{t('relations.more', { count: count - first.length })}</li>}
      </ul>
    </div>
  );
}

/** The branches and tags that have a committed change. */
export function Releases({ kind, original: { id, depot } }: Props): ReactNode {
  const mark = useMark('files', depot);
  const loaded = useCall(
    `GET /${kind}/:id/releases`,
    mark === null ? null : { params: { id } },
    mark,
  );
  if (!loaded.data) return <Unread of={loaded} />;
  const { branches, tags } = loaded.data;
  const summary = [branches, tags].flatMap(summaryOf).join(' · ');
  if (!summary) return <span>{t('relations.noReleases')}</span>;

  return (
    <Popover position="bottom-end" shadow="md" width={280} trapFocus returnFocus>
      <Popover.Target>
        <Anchor component="button" inherit className={classes.summary}>
          {summary}
        </Anchor>
      </Popover.Target>
      <Popover.Dropdown className={classes.details} tabIndex={0}>
        <HolderList title={t('relations.branches')} {...branches} />
        <HolderList title={t('relations.tags')} {...tags} />
      </Popover.Dropdown>
    </Popover>
  );
}
