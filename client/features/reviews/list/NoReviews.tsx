import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Inbox, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import {
  OPERATOR_NAMES,
  type SearchProblem,
} from '../../../../models/rules/reviews/review-search.ts';
import { useAccount } from '../../../api/people.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { EmptyState } from '../../../ui/States.tsx';
import { PushHelp } from '../../repositories/depots/PushHelp.tsx';
import { type ListQuery, USER_ROLES } from './list-query.ts';

function UnknownUser({ id }: { id: string }): ReactNode {
  return useAccount(id) === null && <p>{t('reviews.problems.noUser', { id })}</p>;
}

/** A mistyped name is the likeliest reason for an empty list. */
function UnknownName({ id }: { id: string }): ReactNode {
  const { revision, groups } = useDirectory();
  if (!revision) return null;
  if (!isGroup(id)) return <UnknownUser id={id} />;
  const isKnown = groups.some((group) => group.id === bareId(id));
  return !isKnown && <p>{t('reviews.problems.noGroup', { id: bareId(id) })}</p>;
}

/** Without `onClear`, there is no filter to clear. */
export function NoReviews({ query, onClear }: { query: ListQuery; onClear?(): void }): ReactNode {
  const { tab, resultOrder } = query;
  const caveat = resultOrder === 'updated' && <p>{t('reviews.notIndexed')}</p>;
  if (onClear) {
    const names = new Set(USER_ROLES.flatMap((role) => query[role] ?? []));
    return (
      <EmptyState icon={SearchX} title={t(`reviews.noMatch.${tab}`)}>
        {[...names].map((id) => (
          <UnknownName key={id} id={id} />
        ))}
        {caveat}
        <Button variant="default" onClick={onClear}>
          {t('filters.clear')}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Inbox} title={t(`reviews.empty.${tab}`)}>
      {caveat}
      {tab === 'opened' && <p>{t('home.aboutStartReview')}</p>}
      {tab === 'opened' && <PushHelp depot={query.depot} />}
    </EmptyState>
  );
}

/** Takes the list's place, since rows that ignored a part of the search would mislead. */
export function BadSearch({ problem }: { problem: SearchProblem }): ReactNode {
  const { kind, word } = problem;
  const name = word.replace(/[:：].*/, '');
  const choices = 'choices' in problem ? problem.choices.join(', ') : '';
  const operators = OPERATOR_NAMES.map((one) => `${one}:`).join(' ');
  return (
    <div role="alert">
      <EmptyState icon={SearchX} title={t(`reviews.problems.${kind}`, { word, name, choices })}>
        {kind === 'unknown' && <p>{t('reviews.problems.operators', { operators, word })}</p>}
      </EmptyState>
    </div>
  );
}
