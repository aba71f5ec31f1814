// Who has each right to a review, a comment of its author's, a depot or a project.
import { ADMINS, ANYONE, AUTHOR, each, MANAGERS, OWNER, OWNERS, USERS } from './rows.ts';
import { INSIDERS } from './scenes.ts';

export const POLICY = {
  ...each('', ['review.view', 'activity.view'], [ANYONE, 'review']),
  ...each('review.', ['request', 'vote', 'move', 'join', 'update'], [USERS, 'review']),
  ...each('comment.', ['add', 'update'], [USERS, 'review']),
  ...each('', ['activity.report', 'job.link', 'testRun.start'], [USERS, 'review']),
  ...each(
    'review.',
    ['describe', 'addChange', 'editReviewers', 'editAuthor', 'retarget', 'setDraft'],
    [MANAGERS, 'review'],
  ),
  ...each('review.', ['editTour', 'askNow'], [MANAGERS, 'review']),
  'testRun.stop': [MANAGERS, 'review'],
  ...each('', ['comment.edit', 'comment.delete', 'suggestion.apply'], [AUTHOR, 'review']),
  ...each('review.', ['dismissObjection', 'obliterate'], [ADMINS, 'review']),
  ...each('', ['comment.redact', 'testRun.record', 'activity.reportAsOther'], [ADMINS, 'review']),
  'review.cleanUp': [['super'], 'review'],

  'depot.read': [ANYONE, 'depot'],
  'depot.write': [USERS, 'depot'],
  'depot.manage': [ADMINS, 'depot'],
  ...each('', ['tag.move', 'queue.reorder'], [ADMINS, 'depot']),

  'project.view': [ANYONE, 'project'],
  ...each('', ['project.edit', 'project.viewSettings', 'wall.share'], [OWNERS, 'project']),
  'project.viewHeld': [[...INSIDERS, 'super'], 'project'],
  'project.release': [OWNER, 'project'],
};
