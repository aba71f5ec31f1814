import type { ReactNode } from 'react';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { EVERYTHING } from '../../../../models/rules/reviews/review-page.ts';
import { useCall } from '../../../api/use-call.ts';
import { useFindings } from '../../automation/findings/use-findings.ts';
import { useReviewComments } from '../../comments/common/use-comments.ts';
import { useReading } from '../reading/use-reading.ts';
import { FilesAndComments } from './FilesAndComments.tsx';
import { useMovedComposers } from './use-moved-composers.ts';
import { usePositions } from './use-positions.ts';
import { useRetargetedComposers } from './use-retargeted-composers.ts';

interface Props {
  review: ReviewView;
  shown: ShownVersions;
  /** The buttons in the sticky bar. */
  children: ReactNode;
}

/** A review's diff and comments. It reads the comments itself, so the heading need not. */
export function ReviewFiles({ review, shown, children }: Props): ReactNode {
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
  const reading = useReading(id, to);
  const checks = useFindings(review, to);
  // These decide which rows there are, so the files wait for them and then do not jump.
  const isLoading = reading.isLoading || checks.isLoading;

  return (
    <FilesAndComments
      topic={`reviews/${id}`}
      place={review}
      listing={isLoading ? { ...listing, data: null } : listing}
      reading={reading}
      comments={comments}
      findings={checks.findings}
      comparison={shown}
      positions={positions}
      change={versions[to - 1]?.change ?? 0}
      editableReview={review.pending && to === versions.length ? id : undefined}
      actions={children}
    />
  );
}
