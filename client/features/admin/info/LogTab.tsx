import { t } from 'i18next';
import { ScrollText, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Virtuoso } from 'react-virtuoso';
import type { LogEntry } from '../../../../models/contracts/admin/info.ts';
import { hasAllWords } from '../../../../models/rules/reviews/review-filter.ts';
import { useCall } from '../../../api/use-call.ts';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { NewRows, useNewestShown } from '../../../ui/lists/LiveList.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { Timestamp } from '../../../ui/Time.tsx';
import classes from './info.module.css';
import { Part } from './parts.tsx';

function Entry({ time, level, message, source, details }: LogEntry): ReactNode {
  return (
    <details className={classes.entry}>
      <summary>
        <Timestamp at={time} />
        <b data-level={level}>{level}</b>
        <span>{message}</span>
      </summary>
      <pre>{`${source}\n${details}`}</pre>
    </details>
  );
}

function Entries({ entries }: { entries: LogEntry[] }): ReactNode {
  const newestShown = useNewestShown(entries[0]?.time ?? 0);
  const shown = entries.filter(({ time }) => time <= newestShown);
  return (
    <>
      <NewRows count={entries.length - shown.length} />
      <Virtuoso
        useWindowScroll
        data={shown}
        computeItemKey={(_index, { id }) => id}
        itemContent={(_index, entry) => <Entry {...entry} />}
      />
    </>
  );
}

export function LogTab({ mark }: { mark: string }): ReactNode {
  const loaded = useCall('GET /info/log', {}, mark);
  const [words, setWords] = useState('');
  if (!loaded.data) return <Unloaded of={loaded} />;

  const { entries } = loaded.data;
  if (entries.length === 0) return <EmptyState icon={ScrollText} title={t('log.empty')} />;
  const matching = entries.filter(({ level, message, source, details }) =>
    hasAllWords([level, message, source, details], words),
  );
  const filter = (
    <FilterInput label={t('info.filter')} value={words} onApply={setWords} appliesOn="pause" />
  );
  return (
    <Part title={t('log.title')} about={t('log.about')} actions={filter}>
      {matching.length > 0 ? (
        <Entries key={words} entries={matching} />
      ) : (
        <EmptyState icon={SearchX} title={t('info.noMatch')} />
      )}
    </Part>
  );
}
