import { type ReactNode, useMemo } from 'react';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { EVERYTHING } from '../../../../models/rules/reviews/review-page.ts';
import { useCall } from '../../../api/use-call.ts';
import { WithCoverage } from '../../automation/coverage/Coverage.tsx';
import { useFindings } from '../../automation/findings/use-findings.ts';
import { useReviewComments } from '../../comments/common/use-comments.ts';
import { useReading } from '../reading/use-reading.ts';
import { FilesAndComments, type Frame } from './FilesAndComments.tsx';
import { useMovedComposers } from './use-moved-composers.ts';
import { usePositions } from './use-positions.ts';
import { useRetargetedComposers } from './use-retargeted-composers.ts';

interface Props {
  review: ReviewView;
  shown: ShownVersions;
  /** One commit of that version, to show instead of the whole. */
  commit?: string;
  frame: Frame;
}

/** A review's diff and comments. It reads the comments itself, so the overview need not. */
export function ReviewFiles({ review, shown, commit, frame }: Props): ReactNode {
  const { id, versions } = review;
  const { to } = shown;
  const comments = useReviewComments(id);
  // Files are known by depot paths, which change with the target branch.
  const listing = useCall(
    'GET /reviews/:id/files',
    { params: { id }, query: { ...shown, max: EVERYTHING } },
    review.branch,
  );
  useRetargetedComposers(review, listing.data);
  const placed = usePositions(id, to, comments);
  const positions = useMovedComposers(id, shown, listing.data, placed);
  const ofMessage = useCall(
    'GET /reviews/:id/message',
    { params: { id }, query: { ...shown, commit } },
    [review.description, review.strategy, review.author].join(),
  );
  const message = ofMessage.data ?? undefined;
  const reading = useReading(id, to, message?.file);
  const checks = useFindings(review, to);
  // These decide which rows there are, so the files wait for them and then do not jump.
  const isLoading = reading.isLoading || checks.isLoading || (!message && !ofMessage.failure);

  const ofCommit = useCall(
    'GET /reviews/:id/commits/:commit/files',
    commit ? { params: { id, commit }, query: { version: to } } : null,
    review.branch,
  );
  const lineMaps = ofCommit.data?.lineMaps;
  const comparison = useMemo(
    () => ({ ...shown, message, ...(commit && lineMaps && { commit: { id: commit, lineMaps } }) }),
    [shown, message, commit, lineMaps],
  );
  const files = commit ? ofCommit : listing;
  // Read marks, edits and links to files are about the version, of which a commit is only a part.
  const ofVersion = !commit && {
    reading,
    change: versions[to - 1]?.change,
    editableReview: review.pending && review.canUpdate && to === versions.length ? id : undefined,
  };

  return (
    <WithCoverage review={id} version={to}>
      <FilesAndComments
        topic={`reviews/${id}`}
        place={review}
        listing={isLoading ? { ...files, data: null } : files}
        comments={comments}
        findings={checks.findings}
        comparison={comparison}
        positions={positions}
        {...ofVersion}
        frame={frame}
      />
    </WithCoverage>
  );
}
