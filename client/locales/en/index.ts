import { accounts } from './accounts.ts';
import { comments } from './comments.ts';
import { diffs } from './diffs.ts';
import { editor } from './editor.ts';
import { files } from './files.ts';
import { home } from './home.ts';
import { management } from './management.ts';
import { presence } from './presence.ts';
import { review } from './review.ts';
import { reviews } from './reviews.ts';
import { shell } from './shell.ts';
import { teams } from './teams.ts';

export const en = {
  ...shell,
  ...accounts,
  ...home,
  ...teams,
  ...management,
  ...reviews,
  ...review,
  ...comments,
  ...presence,
  ...diffs,
  ...editor,
  ...files,
};
