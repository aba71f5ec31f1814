import { Button, CloseButton, Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { lazyDialog } from '../../../../ui/lazy-part.tsx';
import { StateIcon } from '../../../../ui/marks/StateMark.tsx';
import { BULK_MOVES, type BulkAction } from './actions.ts';
import classes from './bulk.module.css';
import type { Selection } from './use-selection.ts';

const BulkDialog = lazyDialog(async () => (await import('./BulkDialog.tsx')).BulkDialog);

interface Props {
  shown: readonly ReviewSummary[];
  selection: Selection;
}

/** Floats over the list while rows are selected, so that selecting moves nothing. */
export function BulkBar({ shown, selection }: Props): ReactNode {
  const selected = shown.filter(({ id }) => selection.has(id));
  const all = shown.map(({ id }) => id);
  // The dialog keeps the reviews that it began with, while their rows leave the list.
  const [job, setJob] = useState<{ action: BulkAction; reviews: ReviewSummary[] } | null>(null);
  const begin = (action: BulkAction): void => setJob({ action, reviews: selected });

  return (
    <>
      {selected.length > 0 && (
        <section className={classes.bar} aria-label={t('bulk.title')}>
          <span role="status">{t('bulk.selected', { count: selected.length })}</span>
          <Button
            variant="default"
            disabled={selected.length === all.length}
            onClick={() => selection.set(all, true)}
          >
            {t('bulk.selectAll', { count: all.length })}
          </Button>
          <Menu position="top-end">
            <Menu.Target>
              <Button rightSection={<ChevronUp />}>{t('common.actions')}</Button>
            </Menu.Target>
            <Menu.Dropdown>
              {(['addLabels', 'removeLabels', 'addReviewers'] as const).map((action) => (
                <Menu.Item key={action} onClick={() => begin(action)}>
                  {t(`bulk.actions.${action}`)}
                </Menu.Item>
              ))}
              <Menu.Divider />
              {BULK_MOVES.map((move) => (
                <Menu.Item
                  key={move}
                  leftSection={<StateIcon state={move} />}
                  onClick={() => begin(move)}
                >
                  {t(`bulk.actions.${move}`)}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
          <CloseButton aria-label={t('bulk.clear')} onClick={() => selection.set(all, false)} />
        </section>
      )}
      {job && (
        <BulkDialog
          {...job}
          onDone={(id) => selection.set([id], false)}
          onClose={() => setJob(null)}
        />
      )}
    </>
  );
}
