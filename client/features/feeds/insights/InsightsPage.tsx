import { Button, Menu, Switch } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { t } from 'i18next';
import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { urlOf } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { useThrottledRoom } from '../../../sync/rooms.ts';
import { Unloaded } from '../../../ui/States.tsx';
import classes from './insights.module.css';
import { PeriodChoice } from './PeriodChoice.tsx';
import { Report } from './Report.tsx';
import { usePeriod } from './use-period.ts';

const TABLES = ['periods', 'reviews', 'reviewers', 'tests'] as const;

/** The figures are read again at most this often, however busy the team is. */
const REFRESH_MS = 5000;

export function InsightsPage({ kind, id }: { kind: 'project' | 'group'; id: string }): ReactNode {
  const period = usePeriod();
  const [asTable, setAsTable] = useState(false);
  const { from, to, timeZone } = period;
  const query = { from, to, timeZone };

  const newest = useThrottledRoom('stream', `${kind}-${id}`, REFRESH_MS).data?.activity[0]?.id;
  const loaded = useCall(
    `GET /${kind}s/:id/insights`,
    { params: { id }, query },
    `${useDirectory().revision} ${newest}`,
    { placeholderData: keepPreviousData },
  );
  const { insights, isComplete = true } = loaded.data ?? {};

  // A backfill makes no activity.
  const reload = useEffectEvent(loaded.reload);
  useEffect(() => {
    const timer = isComplete ? undefined : setInterval(() => reload(), REFRESH_MS);
    return (): void => clearInterval(timer);
  }, [isComplete]);

  return (
    <>
      <div className={classes.controls}>
        <PeriodChoice period={period} />
        <p role="status">
          {insights && t(`insights.by.${insights.interval}`, { timeZone })}{' '}
          {!isComplete && <b>{t('insights.incomplete')}</b>}
        </p>
        <Switch
          label={t('insights.asTables')}
          checked={asTable}
          onChange={({ target }) => setAsTable(target.checked)}
        />
        <Menu position="bottom-end">
          <Menu.Target>
            <Button variant="default" leftSection={<Download />} disabled={!insights}>
              {t('insights.export')}
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {TABLES.map((table) => (
              <Menu.Item
                key={table}
                component="a"
                href={urlOf(`GET /${kind}s/:id/insights/:table`, { params: { id, table }, query })}
                download
              >
                {t(`insights.tables.${table}`)}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </div>
      {insights ? <Report insights={insights} asTable={asTable} /> : <Unloaded of={loaded} />}
    </>
  );
}
