// Who may use each MCP tool. The third part gives its arguments. A visitor cannot connect at all.
import { savableEdit, unique } from './access-requests.ts';
import { USERS } from './rows.ts';

const onReview = (more = {}) => [USERS, 'review', ({ review }) => ({ review, ...more })];
const onEdit = (more = {}) => [USERS, 'review', ({ edit }) => ({ edit, ...more })];

export const TOOL_ROWS = {
  list_reviews: [USERS, 'site', () => ({})],
  search: [USERS, 'site', () => ({ query: 'Work' })],
  get_review: onReview(),
  get_diff: onReview(),
  read_file: onReview({ path: 'a.txt' }),
  list_threads: onReview(),
  get_thread: [USERS, 'review', ({ comment }) => ({ thread: comment })],
  read_chat: onReview(),
  wait_for_event: onReview({ timeout_seconds: 0 }),
  add_comment: onReview({ body: 'Hm' }),
  suggest_change: onReview({ path: 'a.txt', line: 1, replacement: 'b' }),
  resolve_thread: [USERS, 'review', async (scene) => ({ thread: await scene.newComment() })],
  finish_review: onReview({ verdict: 'comment', summary: 'Hm' }),
  send_chat: onReview({ body: 'Hm' }),
  open_edit: onReview({ path: 'a.txt' }),
  get_edit: onEdit(),
  read_edit: onEdit({ path: 'a.txt' }),
  edit_file: [
    USERS,
    'review',
    ({ edit }) => ({ edit, path: `${unique()}.txt`, old: '', new: 'a' }),
  ],
  undo_edit: onEdit(),
  run_tests: onEdit(),
  save_edit: [
    USERS,
    'review',
    async (scene) => ({ edit: (await savableEdit(scene)).id, comment: 'Hm' }),
  ],
};
