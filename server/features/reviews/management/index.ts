export { changeAuthor, describe, describeReview } from './details.ts';
export { editReview } from './edit.ts';
export { archiveInactive, cleanUpReview } from './housekeeping.ts';
export { obliterateReview } from './obliterate.ts';
export { openReviews } from './open-reviews.ts';
export { checkNoneRetained, editReviewers, joinReview, setParticipation } from './reviewers.ts';
