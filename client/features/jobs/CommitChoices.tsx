import { Checkbox, Input, NativeSelect } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { LinkedJob } from '../../../models/contracts/jobs/jobs.ts';
import type { TransitionInput } from '../../../models/contracts/reviews/review-calls.ts';
import { CLOSED, SAME, statusesOf } from '../../../models/rules/jobs/jobs.ts';
import { pageData } from '../../api/stores.ts';
import { useRoom } from '../../sync/rooms.ts';
import { JobBox, numberOf } from './JobBox.tsx';
import { useLinkedJobs } from './use-linked-jobs.ts';

interface Chosen {
  /** The unchecked jobs, so that a job linked meanwhile is checked by default. */
  dropped: string[];
  fixStatus: string;
  cleanup: boolean;
}

interface Choices {
  linked: LinkedJob[];
  chosen: Chosen;
  choose(change: Partial<Chosen>): void;
  /** The same, as the transition takes it. */
  input: Pick<TransitionInput, 'jobs' | 'fixStatus' | 'cleanup'>;
}

export function useCommitChoices(review: number): Choices {
  const linked = useLinkedJobs(review) ?? [];
  const cleanup = pageData().config.reviews.cleanup.default;
  const [chosen, setChosen] = useState<Chosen>({ dropped: [], fixStatus: CLOSED, cleanup });
  const { dropped, ...rest } = chosen;
  const kept = linked.filter(({ job }) => !dropped.includes(job));
  return {
    linked,
    chosen,
    choose: (change) => setChosen({ ...chosen, ...change }),
    input: { ...rest, jobs: dropped.length > 0 ? kept.map(numberOf) : undefined },
  };
}

/** The part of the commit dialog that is about jobs and pending changes. */
export function CommitChoices({ linked, chosen, choose }: Choices): ReactNode {
  const spec = useRoom('jobs').data?.spec;

  function tick(job: string, checked: boolean): void {
    const others = chosen.dropped.filter((one) => one !== job);
    choose({ dropped: checked ? others : [...others, job] });
  }

  return (
    <>
      {spec && linked.length > 0 && (
        <>
          <Input.Wrapper label={t('fixes.jobs')} labelElement="div">
            {linked.map((one) => (
              <JobBox
                key={one.job}
                of={one}
                checked={!chosen.dropped.includes(one.job)}
                onChange={(checked) => tick(one.job, checked)}
              />
            ))}
          </Input.Wrapper>
          <NativeSelect
            maw={240}
            label={t('fixes.status')}
            data={[...statusesOf(spec), { value: SAME, label: t('fixes.same') }]}
            value={chosen.fixStatus}
            onChange={({ currentTarget }) => choose({ fixStatus: currentTarget.value })}
          />
        </>
      )}
      {pageData().config.reviews.cleanup.mode === 'user' && (
        <Checkbox
          label={t('fixes.cleanup')}
          description={t('fixes.aboutCleanup')}
          checked={chosen.cleanup}
          onChange={({ currentTarget }) => choose({ cleanup: currentTarget.checked })}
        />
      )}
    </>
  );
}
