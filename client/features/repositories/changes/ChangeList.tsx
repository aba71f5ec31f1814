import { Button, Center, Text } from '@mantine/core';
import { t } from 'i18next';
import { FolderSymlink, SearchX, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type {
  Ambiguity,
  ChangeFilter,
  ChangeView,
} from '../../../../models/contracts/repositories/changes.ts';
import { call } from '../../../api/call.ts';
import { useVisitState } from '../../../ui/hooks/use-visit.ts';
import { usePages } from '../../../ui/lists/use-pages.ts';
import { EmptyState, FailureState, Unloaded } from '../../../ui/States.tsx';
import { ChangeTable } from './ChangeTable.tsx';
import { useChangesRevision } from './use-changes-revision.ts';

interface Props {
  filter: ChangeFilter;
  onClear?(): void;
  onRangeChecked?(isBad: boolean): void;
}

export function ChangeList(props: Props): ReactNode {
  const [ambiguities, setAmbiguities] = useVisitState<Ambiguity[] | undefined>('ambiguities', []);
  return (
    <>
      {ambiguities?.map(({ term, takenAs }) => (
        <Text key={term} size="sm" c="dimmed" mb="xs" role="status">
          {t(`changes.takenAs.${takenAs}`, { term, slashed: term.replaceAll('-', '/') })}
        </Text>
      ))}
      <Rows {...props} onRead={setAmbiguities} />
    </>
  );
}

function Rows(props: Props & { onRead(ambiguities?: Ambiguity[]): void }): ReactNode {
  const { filter, onClear, onRangeChecked, onRead } = props;
  const [isRemote, setRemote] = useVisitState('isRemote', false);
  const { read, isLoading, failure, loadMore } = usePages({
    key: ['changes', filter],
    fetchPage: async (last: ChangeView | undefined, max: number) => {
      const reply = await call('GET /changes', { query: { ...filter, after: last?.id, max } });
      setRemote(reply.remote);
      onRead(reply.ambiguities);
      return reply.changes;
    },
    revision: useChangesRevision(),
    // A shelf may have been discarded on its own page, and Back must not list it still.
    refetchOnMount: filter.status === 'pending',
  });
  const rangeProblem = failure?.fields.range;
  useEffect(() => onRangeChecked?.(rangeProblem !== undefined), [rangeProblem, onRangeChecked]);

  const clear = (filter.user || filter.range) && (
    <Button variant="default" onClick={onClear}>
      {t('filters.clear')}
    </Button>
  );
  if (rangeProblem) {
    return (
      <EmptyState icon={TriangleAlert} title={t('changes.rangeError')}>
        <p>{rangeProblem}</p>
        {clear}
      </EmptyState>
    );
  }
  if (!read) return <Unloaded of={{ data: null, failure, reload: loadMore }} />;
  if (read.rows.length === 0) {
    if (isRemote) return <EmptyState icon={FolderSymlink} title={t('changes.remote')} />;
    const hasNoShelves = filter.status === 'pending' && !clear;
    return (
      <EmptyState icon={SearchX} title={t(hasNoShelves ? 'changes.noShelved' : 'changes.noMatch')}>
        {clear}
      </EmptyState>
    );
  }
  return (
    <>
      <ChangeTable changes={read.rows} />
      {failure && <FailureState failure={failure} onRetry={loadMore} />}
      {!failure && read.hasMore && (
        // Else the browser would keep the button in view, and scroll past the new rows.
        <Center mt="md" style={{ overflowAnchor: 'none' }}>
          <Button variant="default" aria-busy={isLoading} onClick={loadMore}>
            {t('changes.more')}
          </Button>
        </Center>
      )}
    </>
  );
}
