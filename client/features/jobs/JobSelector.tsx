import { Button, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LinkedJob } from '../../../models/contracts/jobs/jobs.ts';
import { call } from '../../api/call.ts';
import { asFailure } from '../../api/failure.ts';
import { useCall } from '../../api/use-call.ts';
import { useRoom } from '../../sync/rooms.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { FilterInput } from '../../ui/lists/FilterInput.tsx';
import { Problem, Unloaded } from '../../ui/States.tsx';
import { type Choosable, JobBox, numberOf } from './JobBox.tsx';
import classes from './jobs.module.css';

interface Props {
  /** A change or a review. */
  id: number;
  isCommitted: boolean;
  linked: readonly LinkedJob[];
  onClose(): void;
}

/** Each tick links or unlinks a job at once. */
export function JobSelector({ id, isCommitted, linked, onClose }: Props): ReactNode {
  const [q, setQuery] = useState('');
  // Fixed when it opens, so that no row moves under the pointer.
  const [pinned] = useState(linked);
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const [problem, setProblem] = useState<string | null>(null);
  const found = useCall('GET /jobs', { query: { q } }, useRoom('jobs').data?.mark);

  const matches = (found.data?.jobs ?? []).map((job): Choosable => ({ ...job, job: job.id }));
  const rows = [
    ...new Map([...(q ? [] : pinned), ...matches].map((one) => [one.job, one])).values(),
  ];
  const error = problem ?? found.data?.errors[0];

  async function tick(of: Choosable, checked: boolean): Promise<void> {
    setProblem(null);
    setTicks((others) => ({ ...others, [of.job]: checked }));
    try {
      const params = { id, job: numberOf(of) };
      await call(`${checked ? 'PUT' : 'DELETE'} /changes/:id/jobs/:job`, { params });
    } catch (failure) {
      setTicks((others) => ({ ...others, [of.job]: !checked }));
      setProblem(asFailure(failure).message);
    }
  }

  return (
    <Dialog title={t('fixes.link')} wide onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm">{t(isCommitted ? 'fixes.closesAtOnce' : 'fixes.closesOnCommit')}</Text>
        <FilterInput
          data-autofocus
          label={t('jobs.search')}
          placeholder={t('jobs.example')}
          leftSection={<Search />}
          value={q}
          appliesOn="pause"
          onApply={setQuery}
        />
        <div className={classes.choices}>
          {error && <Problem>{error}</Problem>}
          {rows.map((one) => (
            <JobBox
              key={one.job}
              of={one}
              checked={ticks[one.job] ?? linked.some(({ job }) => job === one.job)}
              onChange={(checked) => void tick(one, checked)}
            />
          ))}
          {!found.data && <Unloaded of={found} />}
          {found.data && !error && rows.length === 0 && (
            <p>{t(q ? 'jobs.noMatch' : 'jobs.empty')}</p>
          )}
        </div>
        <Button ml="auto" onClick={onClose}>
          {t('fixes.done')}
        </Button>
      </Stack>
    </Dialog>
  );
}
