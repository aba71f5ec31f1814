import { type ReactNode, useMemo, useState } from 'react';
import { useParams } from 'react-router';
import type { Comment, Position } from '../../../models/contracts/comments.ts';
import type { Snapshots } from '../../../models/contracts/rooms.ts';
import { useCall } from '../../api/use-call.ts';
import { NotFoundPage } from '../../app/ProblemPages.tsx';
import { useRoom } from '../../sync/rooms.ts';
import { Unloaded } from '../../ui/States.tsx';
import { ReviewHeading } from './ReviewHeading.tsx';
import { isUpToDate } from './review-view.ts';
import { StateMenu } from './StateMenu.tsx';
import { NewVersionOffer, parseVersions, type ShownVersions, VersionMenu } from './Versions.tsx';
import { VoteButtons } from './VoteButtons.tsx';
import { EVERYTHING, Workspace } from './Workspace.tsx';

/** Where threads that were begun on other versions stand in this one. Only the server can tell. */
function usePositions(
  id: number,
  version: number,
  comments: readonly Comment[],
): Map<number, Position> {
  const foreign = comments.filter(
    ({ context }) => context.file && !context.comment && context.version !== version,
  );
  const input = foreign.length > 0 ? { params: { id }, query: { version, max: EVERYTHING } } : null;
  const placed = useCall('GET /reviews/:id/comments', input, foreign.length).data?.comments;
  return useMemo(
    () =>
      new Map(
        placed?.flatMap((comment) => (comment.position ? [[comment.id, comment.position]] : [])),
      ),
    [placed],
  );
}

function Review({
  review,
  comments,
  asked,
}: Snapshots['review'] & { asked: ShownVersions | null }): ReactNode {
  const { id, versions } = review;
  const [shown] = useState(asked ?? { to: versions.length });
  const listing = useCall('GET /reviews/:id/files', {
    params: { id },
    query: { ...shown, max: EVERYTHING },
  });
  const positions = usePositions(id, shown.to, comments);
  const seen = isUpToDate(review, shown.to) ? versions.length : shown.to;

  return (
    <>
      <ReviewHeading review={review}>
        <VersionMenu review={review} shown={shown} />
      </ReviewHeading>
      <Workspace
        topic={`reviews/${id}`}
        place={review}
        listing={listing}
        comments={comments}
        comparison={shown}
        positions={positions}
        actions={
          <>
            <VoteButtons review={review} version={seen} />
            <StateMenu review={review} version={seen} />
          </>
        }
      />
      <NewVersionOffer review={review} shown={shown} />
    </>
  );
}

function LiveReview({ id, asked }: { id: string; asked: ShownVersions | null }): ReactNode {
  const room = useRoom('review', id);
  return room.data ? (
    <Review key={JSON.stringify(asked)} {...room.data} asked={asked} />
  ) : (
    <Unloaded of={room} />
  );
}

export function ReviewPage(): ReactNode {
  const { id = '', versions } = useParams();
  const asked = versions === undefined ? null : parseVersions(versions);
  if (!/^[1-9]\d*$/.test(id) || (versions && !asked)) return <NotFoundPage />;
  return <LiveReview key={id} id={id} asked={asked} />;
}
