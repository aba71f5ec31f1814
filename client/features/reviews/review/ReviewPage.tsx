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
import { NotFoundPage } from '../../../ui/ProblemPages.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { ShownVersion } from '../../comments/common/shown-version.ts';
import { FinishReviewButton } from '../../comments/drafts/FinishReviewButton.tsx';
import { CommitSteps } from '../commits/CommitSteps.tsx';
import { CommitsButton } from '../commits/CommitsButton.tsx';
import { ReviewFiles } from './ReviewFiles.tsx';
import { ReviewHeading } from './ReviewHeading.tsx';
import { StateMenu } from './StateMenu.tsx';
import {
  NewVersionOffer,
  SinceLastLook,
  VersionCreator,
  VersionMenu,
  VersionSlider,
} from './Versions.tsx';
import { VoteButtons } from './VoteButtons.tsx';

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

  return (
    <ShownVersion value={to}>
      <ReviewHeading review={review} version={seen}>
        <VersionMenu review={review} shown={shown} />
        {Math.max(latest, to) > 1 && <VersionSlider review={review} shown={shown} />}
        <CommitsButton review={review} version={to} />
        <VersionCreator review={review} shown={shown} />
        <SinceLastLook review={review} shown={shown} />
      </ReviewHeading>
      {commit && <CommitSteps review={id} version={to} commit={commit} />}
      <ReviewFiles review={review} shown={shown} commit={commit}>
        <FinishReviewButton topic={`reviews/${id}`} review={review} version={seen} />
        <VoteButtons review={review} version={seen} />
        <StateMenu review={review} version={seen} />
      </ReviewFiles>
      <NewVersionOffer review={review} shown={shown} />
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
