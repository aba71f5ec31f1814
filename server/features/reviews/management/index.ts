export { changeAuthor, describeReview } from './details.ts';
export { editReview } from './edit.ts';
export { archiveInactive, cleanUpReview } from './housekeeping.ts';
export { checkMergeProjects, noticeMergeChanges } from './merge-projects.ts';
export { eraseTraces, obliterateReview } from './obliterate.ts';
export { noticeRuleChanges, recheckReviews } from './recheck.ts';
export { checkNoneRetained, editReviewers, joinReview, setParticipation } from './reviewers.ts';
export { managementRoutes } from './routes.ts';
