import { Slider } from '@mantine/core';
import { t } from 'i18next';
import { History } from 'lucide-react';
import { type ReactNode, use, useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';
import type { Revision } from '../../../../models/contracts/repositories/files.ts';
import type { Loaded } from '../../../api/use-call.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import type { Column } from '../../../ui/lists/DataTable.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { Addresses } from '../places/address.ts';
import { CHANGE_NUMBER_WIDTH, ChangeNumber } from '../places/ChangeNumber.tsx';
import { Author, ChangeLink } from '../places/Stamps.tsx';
import classes from './files.module.css';
import { LongTable } from './LongTable.tsx';

const PX_PER_REVISION = 30;

export function LastRevision({ revision }: { revision: Revision }): ReactNode {
  return (
    <div className={classes.lastRevision}>
      <span>#{revision.rev}</span>
      <Author stamp={revision} />
      <ChangeLink stamp={revision} />
      <Time at={revision.time} />
    </div>
  );
}

export function RevisionSlider({ rev, count }: { rev: number; count: number }): ReactNode {
  const [, edit] = useQueryString();
  const track = useRef<HTMLDivElement>(null);
  const [value, setValue] = useState(rev);
  useEffect(() => setValue(rev), [rev]);
  useEffect(() => {
    const element = track.current;
    element?.scrollTo({ left: rev * PX_PER_REVISION - element.clientWidth / 2 });
  }, [rev]);

  if (count < 2) return null;
  return (
    <div ref={track} className={classes.slider}>
      <Slider
        size="sm"
        w={count * PX_PER_REVISION}
        min={1}
        max={count}
        label={null}
        thumbLabel={t('files.revision')}
        marks={Array.from({ length: count }, (_, index) => ({
          value: index + 1,
          label: index + 1,
        }))}
        value={value}
        onChange={setValue}
        onChangeEnd={(chosen) => edit({ v: String(chosen) }, { replace: true })}
      />
    </div>
  );
}

interface Props {
  path: string;
  history: Loaded<{ revisions: Revision[] }>;
}

export function RevisionTable({ path, history }: Props): ReactNode {
  const addressOf = use(Addresses);
  const revisions = history.data?.revisions;
  if (!revisions) return <Unloaded of={history} />;
  if (revisions.length === 0)
    return <EmptyState icon={History} title={t('files.empty.revisions')} />;

  const columns: Column<Revision>[] = [
    {
      title: t('files.columns.rev'),
      width: 64,
      cell: ({ rev, selected }) => (
        <Link to={addressOf(path, String(rev))} className={classes.rev} aria-current={selected}>
          #{rev}
        </Link>
      ),
    },
    {
      title: t('common.actions'),
      untitled: true,
      width: 72,
      from: 'medium',
      cell: ({ action }) => t(`files.actions.${action}`),
    },
    {
      title: t('changes.columns.id'),
      width: CHANGE_NUMBER_WIDTH,
      from: 'medium',
      cell: (stamp) => <ChangeNumber {...stamp} />,
    },
    { title: t('changes.columns.description'), cell: (stamp) => <ChangeLink stamp={stamp} /> },
    {
      title: t('changes.columns.user'),
      width: 168,
      from: 'medium',
      cell: (stamp) => <Author stamp={stamp} />,
    },
    { title: t('changes.columns.time'), width: 'time', cell: ({ time }) => <Time at={time} /> },
  ];
  return <LongTable columns={columns} rows={revisions} keyOf={({ rev }) => rev} />;
}
