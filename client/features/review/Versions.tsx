import { Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewView } from '../../../models/contracts/reviews.ts';
import { Time } from '../../ui/Time.tsx';
import classes from './review.module.css';
import { isUpToDate } from './review-view.ts';

export interface ShownVersions {
  from?: number;
  to: number;
}

interface Props {
  review: ReviewView;
  shown: ShownVersions;
}

/** Reads `v2` or `v1,2`, where a first number of 0 is the base. */
export function parseVersions(segment: string): ShownVersions | null {
  const [, from, to] = /^v(?:(\d+),)?([1-9]\d*)$/.exec(segment) ?? [];
  return to ? { from: Number(from) || undefined, to: Number(to) } : null;
}

function pathTo(review: ReviewView, { from, to }: ShownVersions): string {
  return `/reviews/${review.id}/v${from ? `${from},` : ''}${to}`;
}

function labelOf({ from, to }: ShownVersions): string {
  return from ? t('review.between', { from, to }) : t('review.version', { version: to });
}

export function VersionMenu({ review, shown }: Props): ReactNode {
  function item(versions: ShownVersions, time?: number): ReactNode {
    const path = pathTo(review, versions);
    return (
      <Menu.Item
        key={path}
        component={Link}
        to={path}
        leftSection={<Check visibility={path === pathTo(review, shown) ? 'visible' : 'hidden'} />}
        rightSection={time && <Time at={time} />}
      >
        {labelOf(versions)}
      </Menu.Item>
    );
  }

  const earlier = review.versions.slice(0, shown.to - 1);
  return (
    <Menu position="bottom-start" width={240}>
      <Menu.Target>
        <Button variant="default" h={24} px={8} rightSection={<ChevronDown />}>
          {labelOf(shown)}
        </Button>
      </Menu.Target>
      <Menu.Dropdown className={classes.versions}>
        {review.versions.toReversed().map(({ rev, time }) => item({ to: rev }, time))}
        {earlier.length > 0 && <Menu.Label>{t('review.compare')}</Menu.Label>}
        {earlier.toReversed().map(({ rev }) => item({ from: rev, to: shown.to }))}
      </Menu.Dropdown>
    </Menu>
  );
}

/** A new version never replaces the diff being read. It is offered, and floats so nothing moves. */
export function NewVersionOffer({ review, shown }: Props): ReactNode {
  const head = review.versions.length;
  return (
    <div role="status">
      {!isUpToDate(review, shown.to) && (
        <div className={classes.offer}>
          <span>{t('review.newVersion', { version: head })}</span>
          <Button component={Link} to={pathTo(review, { to: head })} variant="default">
            {t('review.showWhole')}
          </Button>
          <Button component={Link} to={pathTo(review, { from: shown.to, to: head })}>
            {t('review.showChanged')}
          </Button>
        </div>
      )}
    </div>
  );
}
