// Model-translated from English. No native speaker has reviewed it.
import { accounts } from './accounts.ts';
import { administration } from './administration.ts';
import { automation } from './automation.ts';
import { comments } from './comments.ts';
import { diffs } from './diffs.ts';
import { editor } from './editor.ts';
import { files } from './files.ts';
import { home } from './home.ts';
import { integrations } from './integrations.ts';
import { jobs } from './jobs.ts';
import { management } from './management.ts';
import { notifications } from './notifications.ts';
import { presence } from './presence.ts';
import { review } from './review.ts';
import { reviews } from './reviews.ts';
import { rework } from './rework.ts';
import { search } from './search.ts';
import { shell } from './shell.ts';
import { teams } from './teams.ts';
import { wall } from './wall.ts';

export const ja = {
  ...shell,
  ...accounts,
  ...home,
  ...teams,
  ...automation,
  ...notifications,
  ...search,
  ...integrations,
  ...administration,
  ...wall,
  ...rework,
  ...management,
  ...reviews,
  ...review,
  ...comments,
  ...presence,
  ...diffs,
  ...editor,
  ...files,
  ...jobs,
};
