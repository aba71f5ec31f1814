import { ActionIcon, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import { LabelList } from './LabelList.tsx';
import classes from './labels.module.css';

const LabelsDialog = lazyDialog(async () => (await import('./LabelsDialog.tsx')).LabelsDialog);

export function Labels({ review }: { review: ReviewView }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  return (
    <section className={classes.section} aria-label={t('labels.title')}>
      <h2>{t('labels.title')}</h2>
      {review.labels.length > 0 ? <LabelList review={review} /> : <span>{t('labels.none')}</span>}
      {review.canUpdate && (
        <Tooltip label={t('labels.edit')}>
          <ActionIcon size={24} aria-label={t('labels.edit')} onClick={() => setEditing(true)}>
            <Pencil />
          </ActionIcon>
        </Tooltip>
      )}
      {isEditing && <LabelsDialog review={review} onClose={() => setEditing(false)} />}
    </section>
  );
}
