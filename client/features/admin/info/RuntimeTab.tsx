import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Runtime } from '../../../../models/contracts/admin/info.ts';
import { hasAllWords } from '../../../../models/rules/reviews/review-filter.ts';
import { useCall } from '../../../api/use-call.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { Fact } from '../../../ui/Page.tsx';
import { Problem, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { sizeLabel } from '../../repositories/files/sizes.ts';
import classes from './info.module.css';
import { Part } from './parts.tsx';

type Setting = Runtime['settings'][number];

function Facts({ versions, system, cores, memory, disk, dataFolder }: Runtime): ReactNode {
  return (
    <div className={classes.facts}>
      <Fact title={t('product')}>{versions.waggle}</Fact>
      <Fact title={t('runtime.node')}>{versions.node}</Fact>
      <Fact title={t('runtime.git')}>{versions.git}</Fact>
      <Fact title={t('runtime.mongodb')}>{versions.mongodb}</Fact>
      <Fact title={t('runtime.system')}>{t('runtime.cores', { system, count: cores })}</Fact>
      <Fact title={t('runtime.memory')}>
        {t('runtime.used', { used: sizeLabel(memory.used), total: sizeLabel(memory.total) })}
      </Fact>
      <Fact title={t('runtime.disk')}>
        {t('runtime.free', { free: sizeLabel(disk.free), total: sizeLabel(disk.total) })}
      </Fact>
      <Fact title={t('runtime.dataFolder')}>{dataFolder}</Fact>
    </div>
  );
}

function Processes({ processes }: Runtime): ReactNode {
  const waiting = [...new Set(processes.flatMap(({ awaitsRestart }) => awaitsRestart))];
  const columns: Column<Runtime['processes'][number]>[] = [
    { title: t('runtime.process'), cell: ({ host, pid }) => `${host}:${pid}` },
    { title: t('runtime.version'), width: 120, from: 'medium', cell: ({ version }) => version },
    { title: t('queue.workers'), width: 88, cell: ({ workers }) => workers },
    { title: t('runtime.started'), width: 'time', cell: ({ started }) => <Time at={started} /> },
  ];
  return (
    <Part title={t('runtime.processes')}>
      {waiting.length > 0 && <Problem>{t('runtime.awaitsRestart', { keys: waiting })}</Problem>}
      <DataTable columns={columns} rows={processes} keyOf={({ id }) => id} />
    </Part>
  );
}

function originOf({ origin }: Setting): string {
  if (origin === null) return t('runtime.byDefault');
  return origin === 'app' ? t('runtime.chosenHere') : origin;
}

function SettingsInForce({ settings }: Runtime): ReactNode {
  const [words, setWords] = useState('');
  const columns: Column<Setting>[] = [
    { title: t('runtime.key'), cell: ({ key }) => <code className={classes.text}>{key}</code> },
    {
      title: t('runtime.value'),
      cell: ({ value }) => <code className={classes.text}>{value}</code>,
    },
    { title: t('runtime.origin'), width: 220, from: 'medium', cell: originOf },
  ];
  const rows = settings.filter((one) => hasAllWords([one.key, originOf(one)], words));
  const filter = (
    <FilterInput label={t('info.filter')} value={words} onApply={setWords} appliesOn="pause" />
  );
  return (
    <Part title={t('runtime.settings')} about={t('runtime.aboutSettings')} actions={filter}>
      <DataTable columns={columns} rows={rows} keyOf={({ key }) => key} />
    </Part>
  );
}

export function RuntimeTab({ mark }: { mark: string }): ReactNode {
  const loaded = useCall('GET /info/runtime', {}, mark);
  if (!loaded.data) return <Unloaded of={loaded} />;
  const { runtime } = loaded.data;
  return (
    <>
      <Facts {...runtime} />
      <Processes {...runtime} />
      <SettingsInForce {...runtime} />
    </>
  );
}
