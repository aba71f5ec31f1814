export { trafficEvent, VIEWERS_ROOM } from './live.ts';
export { listPresentations } from './presentations.ts';
export { usersByReview } from './rows.ts';
export {
  noteShownFiles,
  noteShownReview,
  type ShownFile,
  UNSAVED,
  versionMeant,
} from './shown-versions.ts';
