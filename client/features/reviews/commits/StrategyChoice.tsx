import { NativeSelect } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { STRATEGIES } from '../../../../models/contracts/constants.ts';
import type { Strategy } from '../../../../models/contracts/repositories/strategies.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { keepsCommits } from '../../../../models/rules/reviews/kept-commits.ts';
import { CommitList } from './CommitList.tsx';

interface Props {
  review: ReviewView;
  /** The version that the user has seen. */
  version: number;
  value: Strategy;
  onChange(strategy: Strategy): void;
}

/** How to commit a review. Where its commits are kept, it shows them. */
export function StrategyChoice({ review, version, value, onChange }: Props): ReactNode {
  return (
    <>
      <NativeSelect
        label={t('commits.strategy')}
        description={t(`commits.about.${value}`, { branch: placeName(review) })}
        data={STRATEGIES.map((one) => ({ value: one, label: t(`commits.names.${one}`) }))}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value as Strategy)}
      />
      {keepsCommits(value) && <CommitList review={review.id} version={version} />}
    </>
  );
}
