import { Button, Menu, Text } from '@mantine/core';
import { t } from 'i18next';
import { Check, ChevronDown, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { Version } from '../../../../models/contracts/reviews/reviews.ts';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import { nameOf, useNamesOf } from '../../../api/people.ts';
import { isUpToDate } from '../../../sync/review-view.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { Time } from '../../../ui/Time.tsx';
import { useLastSeenVersion } from '../reading/use-last-seen.ts';
import classes from './review.module.css';
import { labelOf, pathTo, type VersionProps } from './shown-versions.ts';

const VersionSlider = lazyPart(async () => (await import('./VersionSlider.tsx')).VersionSlider);

const STOP_PX = 32;
const MAX_SLIDER_PX = 160;

function creatorOf({ via, user }: Version): string {
  return t(`review.madeBy.${via}`, { name: nameOf(user) });
}

/** Names whoever made the version on screen, unless that is the review's author. */
export function VersionCreator({ review, shown }: VersionProps): ReactNode {
  const version = review.versions[shown.to - 1];
  useNamesOf(version ? [version.user] : []);
  if (!version?.pending || version.user === review.author) return null;
  return (
    <Text size="sm" c="dimmed" truncate>
      {creatorOf(version)}
    </Text>
  );
}

export function VersionMenu({ review, shown }: VersionProps): ReactNode {
  function item(versions: ShownVersions, made?: Version): ReactNode {
    const path = pathTo(review, versions);
    return (
      <Menu.Item
        key={path}
        component={Link}
        to={path}
        leftSection={<Check visibility={path === pathTo(review, shown) ? 'visible' : 'hidden'} />}
        rightSection={made && <Time at={made.time} />}
      >
        {labelOf(review, versions)}
        {made && (
          <Text size="xs" c="dimmed" truncate>
            {creatorOf(made)}
          </Text>
        )}
      </Menu.Item>
    );
  }

  useNamesOf(review.versions.map(({ user }) => user));
  const earlier = review.versions.slice(0, shown.to - 1);
  return (
    <Menu position="bottom-start" width={280}>
      <Menu.Target>
        <Button
          variant="default"
          className={classes.versionButton}
          aria-label={labelOf(review, shown)}
          px={8}
          rightSection={<ChevronDown />}
        >
          <span data-short={`v${shown.from ? `${shown.from}–` : ''}${shown.to}`}>
            {labelOf(review, shown)}
          </span>
        </Button>
      </Menu.Target>
      <Menu.Dropdown className={classes.versions}>
        {review.versions.toReversed().map((version) => item({ to: version.rev }, version))}
        {earlier.length > 0 && <Menu.Label>{t('review.compare')}</Menu.Label>}
        {earlier.toReversed().map(({ rev }) => item({ from: rev, to: shown.to }))}
      </Menu.Dropdown>
    </Menu>
  );
}

/** Keeps the slider's room while that loads. */
export function VersionRange(props: VersionProps): ReactNode {
  const last = Math.max(lastVersionToRead(props.review), props.shown.to);
  return (
    <div className={classes.range} style={{ width: Math.min(MAX_SLIDER_PX, STOP_PX * (last + 1)) }}>
      <VersionSlider {...props} />
    </div>
  );
}

/** Offers the diff from the last version that the user has seen. */
export function SinceLastLook({ review, shown }: VersionProps): ReactNode {
  const version = useLastSeenVersion(review);
  // On an older version, `NewVersionOffer` shows instead.
  const isOffered = version > 0 && !isUpToDate(review, version) && isUpToDate(review, shown.to);
  if (!isOffered || shown.from === version) return null;
  return (
    <Button
      component={Link}
      to={pathTo(review, { from: version, to: shown.to })}
      variant="default"
      h={24}
      px={8}
      td="none"
      leftSection={<History />}
    >
      {t('review.sinceLastLook')}
    </Button>
  );
}

/** A new version never replaces the diff being read. It is offered, and floats so nothing moves. */
export function NewVersionOffer({ review, shown }: VersionProps): ReactNode {
  const head = lastVersionToRead(review);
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
