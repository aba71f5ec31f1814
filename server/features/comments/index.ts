export { attachmentPath, storeUpload } from './attachments/index.ts';
export {
  addComment,
  type CommentPatch,
  commentBroadcasts,
  hashOfComment,
  listComments,
  loadComment,
  loadCommentTarget,
  markAllRead,
  parseTopic,
  placeComments,
  portToHead,
  presentComment,
  tallyComments,
  topicRooms,
  updateComment,
} from './comments/index.ts';
export { draftRooms, saveDraft } from './drafts/index.ts';
export { applyAsVersion, type Located, refusal, stale } from './suggestions/index.ts';
export { replaceTour } from './tours/index.ts';
