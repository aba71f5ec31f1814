export { changeAuthor, describeReview } from './details.ts';
export { editReview } from './edit.ts';
export { archiveInactive, cleanUpReview } from './housekeeping.ts';
export { endLostTurns, noticeLostAccess } from './lost-turns.ts';
export { eraseTraces, obliterateReview } from './obliterate.ts';
export { editReviewers, joinReview, type Staffed, setParticipation } from './reviewers.ts';
export { managementRoutes } from './routes.ts';
