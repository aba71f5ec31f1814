import { Anchor, Popover } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { useCall } from '../../../api/use-call.ts';
import { ConflictFiles } from '../rework/ConflictFiles.tsx';
import classes from './details.module.css';
import { Unread } from './Unread.tsx';
import { useMark } from './use-mark.ts';

const MAX_NAMED = 3;

export function Overlaps({ review: { id, depot } }: { review: ReviewView }): ReactNode {
  const mark = useMark('overlaps', depot);
  const loaded = useCall(
    'GET /reviews/:id/overlaps',
    mark === null ? null : { params: { id } },
    mark,
  );
  if (!loaded.data) return <Unread of={loaded} />;
  const { reviews, unchecked } = loaded.data;
  if (reviews.length + unchecked === 0) return <span>{t('relations.noOverlaps')}</span>;

  const ids = reviews.map((other) => other.id).join(', ');
  const count = reviews.length;
  const summary =
    count > MAX_NAMED
      ? t('relations.reviewCount', { count })
      : t('relations.reviews', { count, ids });
  return (
    <Popover position="bottom-end" shadow="md" width={320} trapFocus returnFocus>
      <Popover.Target>
        <Anchor component="button" inherit className={classes.summary}>
          {count > 0 ? summary : t('relations.noneFound')}
        </Anchor>
      </Popover.Target>
      <Popover.Dropdown className={classes.details}>
        {count > 0 && <p>{t('relations.aboutOverlaps')}</p>}
        {reviews.map((other) => (
          <div key={other.id}>
            <Anchor component={Link} to={`/reviews/${other.id}`} inherit>
              {t('review.name', { id: other.id })}
            </Anchor>{' '}
            <bdi>{other.title}</bdi>
            <ConflictFiles {...other.conflicts} />
          </div>
        ))}
        {unchecked > 0 && <p>{t('relations.unchecked', { count: unchecked })}</p>}
      </Popover.Dropdown>
    </Popover>
  );
}
