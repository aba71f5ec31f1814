import { type ReactNode, useMemo, useState } from 'react';
import { useLocation } from 'react-router';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import {
  EVERYTHING,
  parseReviewAddress,
  type ReviewAddress,
} from '../../../../models/rules/reviews/review-page.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { usePresence } from '../../../sync/presence.ts';
import { isUpToDate, voteIn } from '../../../sync/review-view.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { NotFoundPage } from '../../../ui/ProblemPages.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { useFindings } from '../../automation/findings/use-findings.ts';
import { ShownVersion } from '../../comments/common/shown-version.ts';
import { PublishButton } from '../../comments/drafts/PublishButton.tsx';
import { useReading } from '../reading/use-reading.ts';
import { ReviewHeading } from './ReviewHeading.tsx';
import { StateMenu } from './StateMenu.tsx';
import { useMovedDrafts } from './use-moved-drafts.ts';
import { usePositions } from './use-positions.ts';
import { useRetargetedDrafts } from './use-retargeted-drafts.ts';
import {
  NewVersionOffer,
  SinceLastLook,
  VersionMaker,
  VersionMenu,
  VersionSlider,
} from './Versions.tsx';
import { VoteButtons } from './VoteButtons.tsx';
import { Workspace } from './Workspace.tsx';

function Review({
  review,
  comments,
  asked,
}: Snapshots['review'] & { asked: ShownVersions | undefined }): ReactNode {
  const { id, versions } = review;
  // Fixed when the page opens, since a new version never replaces the one being read.
  const [latest] = useState(versions.length);
  const { from, to = latest } = asked ?? {};
  const shown = useMemo(() => ({ from, to }), [from, to]);
  // Files are known by depot paths, which change with the target branch.
  const listing = useCall(
    'GET /reviews/:id/files',
    { params: { id }, query: { ...shown, max: EVERYTHING } },
    review.branch,
  );
  useRetargetedDrafts(review, listing.data);
  const placed = usePositions(id, shown.to, comments);
  const positions = useMovedDrafts(id, shown, listing.data, placed);
  const reading = useReading(id, to);
  const checks = useFindings(review, to);
  // These decide which rows there are, so the files wait for them and then do not jump.
  const isLoading = reading.isLoading || checks.isLoading;

  const user = useUser()?.id ?? '';
  const lastLooked = comments.reduce(
    (last, comment) => Math.max(last, comment.user === user ? (comment.context.version ?? 0) : 0),
    Math.max(reading.lastVersion, voteIn(review, user)?.version ?? 0),
  );
  const seen = isUpToDate(review, shown.to) ? versions.length : shown.to;
  const ballot = user === review.author ? undefined : { review: id, version: seen };

  const change = versions[to - 1]?.change ?? 0;
  const isEditable = review.pending && to === versions.length;

  return (
    <ShownVersion value={to}>
      <ReviewHeading review={review} version={seen}>
        <VersionMenu review={review} shown={shown} />
        {Math.max(latest, to) > 1 && <VersionSlider review={review} shown={shown} />}
        <VersionMaker review={review} shown={shown} />
        <SinceLastLook review={review} shown={shown} version={lastLooked} />
      </ReviewHeading>
      <Workspace
        topic={`reviews/${id}`}
        place={review}
        listing={isLoading ? { ...listing, data: null } : listing}
        reading={reading}
        comments={comments}
        findings={checks.findings}
        comparison={shown}
        positions={positions}
        change={change}
        editableReview={isEditable ? id : undefined}
        actions={
          <>
            <PublishButton topic={`reviews/${id}`} ballot={ballot} />
            <VoteButtons review={review} version={seen} />
            <StateMenu review={review} version={seen} />
          </>
        }
      />
      <NewVersionOffer review={review} shown={shown} />
    </ShownVersion>
  );
}

function LiveReview({ id, versions }: ReviewAddress): ReactNode {
  const room = useRoom('review', id);
  usePresence(`review:${id}`, room.seed);
  return room.data ? <Review {...room.data} asked={versions} /> : <Unloaded of={room} />;
}

export function ReviewPage(): ReactNode {
  const address = parseReviewAddress(useLocation().pathname);
  return address ? <LiveReview key={address.id} {...address} /> : <NotFoundPage />;
}
