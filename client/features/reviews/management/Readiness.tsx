import { t } from 'i18next';
import { CircleCheck, Hourglass, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Condition } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { useNamesOf } from '../../../api/people.ts';
import { useDirectory } from '../../../sync/directory.ts';
import classes from './management.module.css';
import { explainBlockers, usersIn } from './wording.ts';

function Mark({ blockers }: { blockers: readonly Condition[] }): ReactNode {
  if (blockers.some(({ kind }) => kind === 'conflict')) return <TriangleAlert color="var(--bad)" />;
  return blockers.length > 0 ? <Hourglass /> : <CircleCheck color="var(--good)" />;
}

/** What stands between a review and its commit, in one sentence. */
export function Readiness({
  review,
}: {
  review: ReviewSummary & { blockers: Condition[] };
}): ReactNode {
  const { groups } = useDirectory();
  const { blockers } = review;
  useNamesOf(blockers.flatMap(usersIn));
  if (tabOf(review) === 'closed') return null;

  const needs = explainBlockers(blockers, groups);
  const words = needs ? t('blockers.needs', { needs }) : t('blockers.none');
  return (
    <span className={classes.readiness}>
      <Mark blockers={blockers} />
      <bdi title={words}>{words}</bdi>
    </span>
  );
}
