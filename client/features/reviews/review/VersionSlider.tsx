import { RangeSlider } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import classes from './review.module.css';
import { labelOf, pathTo, type VersionProps } from './shown-versions.ts';

/** Two handles on the line of versions, whose first stop is the base. */
export function VersionSlider({ review, shown }: VersionProps): ReactNode {
  const navigate = useNavigate();
  const [dragged, setDragged] = useState<[number, number] | null>(null);
  const last = Math.max(lastVersionToRead(review), shown.to);

  async function show([from, to]: [number, number]): Promise<void> {
    const path = pathTo(review, { from, to });
    if (from < to && path !== pathTo(review, shown)) await navigate(path);
    setDragged(null);
  }

  return (
    <RangeSlider
      className={classes.slider}
      size="sm"
      min={0}
      max={last}
      minRange={1}
      marks={Array.from({ length: last + 1 }, (_, value) => ({ value }))}
      label={(version) => (version === 0 ? t('review.base') : labelOf(review, { to: version }))}
      thumbFromLabel={t('review.compareFrom')}
      thumbToLabel={t('review.compareTo')}
      value={dragged ?? [shown.from ?? 0, shown.to]}
      onChange={setDragged}
      onChangeEnd={show}
    />
  );
}
