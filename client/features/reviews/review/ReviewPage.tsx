import { t } from 'i18next';
import { type ReactNode, useMemo, useState } from 'react';
import { useLocation } from 'react-router';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import {
  parseReviewAddress,
  type ReviewAddress,
} from '../../../../models/rules/reviews/review-page.ts';
import { lastVersionToRead } from '../../../../models/rules/reviews/reviews.ts';
import { usePresence } from '../../../sync/presence.ts';
import { isUpToDate } from '../../../sync/review-view.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { StateChip, StateIcon, shownState } from '../../../ui/marks/StateMark.tsx';
import { NotFoundPage } from '../../../ui/ProblemPages.tsx';
import { Principal } from '../../../ui/people/Principal.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { ShownVersion } from '../../comments/common/shown-version.ts';
import {
  DescriptionComments,
  DescriptionToggle,
} from '../../comments/threads/DescriptionComments.tsx';
import { NextUnresolvedButton } from '../../comments/threads/NextUnresolvedButton.tsx';
import { ChatButton, ReviewEdits } from '../../editing/on-review/ReviewEdits.tsx';
import { MainActions } from '../actions/MainActions.tsx';
import { CommitSteps } from '../commits/CommitSteps.tsx';
import { CommitsButton } from '../commits/CommitsButton.tsx';
import { Overview } from '../overview/Overview.tsx';
import type { Frame } from './FilesAndComments.tsx';
import classes from './layout.module.css';
import { ReviewFiles } from './ReviewFiles.tsx';
import { TestsStatus } from './TestsStatus.tsx';
import {
  NewVersionOffer,
  SinceLastLook,
  VersionCreator,
  VersionMenu,
  VersionRange,
} from './Versions.tsx';

const Timeline = lazyPart(async () => (await import('../timeline/Timeline.tsx')).Timeline);

function Review({
  review,
  asked,
  commit,
}: {
  review: ReviewView;
  asked: ShownVersions | undefined;
  commit: string | undefined;
}): ReactNode {
  const { id, versions } = review;
  // Fixed when the page opens, since a new version never replaces the one being read.
  const [latest] = useState(lastVersionToRead(review));
  const { from, to = latest } = asked ?? {};
  const shown = useMemo(() => ({ from, to }), [from, to]);

  const seen = isUpToDate(review, shown.to) ? versions.length : shown.to;
  const [isDiscussing, setDiscussing] = useState(false);

  const versionChoices = (
    <>
      <CommitsButton review={review} version={to} />
      {Math.max(latest, to) > 1 && <VersionRange review={review} shown={shown} />}
    </>
  );
  const versionNews = (
    <>
      <VersionCreator review={review} shown={shown} />
      <SinceLastLook review={review} shown={shown} />
    </>
  );
  const frame: Frame = {
    heading: {
      name: t('review.name', { id }),
      description: review.description,
      mark: <StateIcon state={shownState(review)} />,
    },
    brief: (
      <>
        <StateChip review={review} />
        <Principal id={review.author} />
      </>
    ),
    status: (
      <>
        <VersionMenu review={review} shown={shown} />
        <div className={classes.unresolved}>
          <NextUnresolvedButton topic={`reviews/${id}`} />
        </div>
        <TestsStatus review={review} version={seen} />
      </>
    ),
    actions: <MainActions review={review} version={seen} />,
    overview: (
      <Overview
        review={review}
        version={seen}
        versions={versionChoices}
        news={versionNews}
        discussion={
          <>
            <DescriptionToggle review={id} isOpen={isDiscussing} onChange={setDiscussing} />
            <ChatButton review={id} />
          </>
        }
      />
    ),
    above: (
      <>
        {isDiscussing && (
          <div className={classes.discussion}>
            <DescriptionComments review={id} />
          </div>
        )}
        {commit && <CommitSteps review={id} version={to} commit={commit} />}
      </>
    ),
    timeline: <Timeline review={review} />,
  };

  return (
    <ShownVersion value={to}>
      <ReviewFiles review={review} shown={shown} commit={commit} frame={frame} />
      <NewVersionOffer review={review} shown={shown} />
      <ReviewEdits review={id} canJoin={review.canUpdate} />
    </ShownVersion>
  );
}

function LiveReview({ id, versions, commit }: ReviewAddress): ReactNode {
  const room = useRoom('review', id);
  usePresence(`review:${id}`, room.snapshot);
  return room.data ? (
    <Review review={room.data.review} asked={versions} commit={commit} />
  ) : (
    <Unloaded of={room} />
  );
}

export function ReviewPage(): ReactNode {
  const address = parseReviewAddress(useLocation().pathname);
  return address ? <LiveReview key={address.id} {...address} /> : <NotFoundPage />;
}
