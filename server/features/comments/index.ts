export { assignThread, waitingThreads } from './assignments/index.ts';
export { attachmentPath, storeUpload } from './attachments/index.ts';
export {
  addComment,
  applyPatch,
  type CommentPatch,
  commentBroadcasts,
  commentsOn,
  hashOfComment,
  listComments,
  loadComment,
  loadCommentTarget,
  markAllRead,
  parseTopic,
  placeComments,
  portToHead,
  presentComment,
  resolveContext,
  storeImportedComment,
  tallyComments,
  topicRooms,
  updateComment,
  updateImportedComment,
} from './comments/index.ts';
export { draftRooms, saveDraft } from './drafts/index.ts';
export { applyAsVersion, type Located, refusal, stale } from './suggestions/index.ts';
export { replaceTour } from './tours/index.ts';
