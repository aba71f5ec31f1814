import { administration } from './admin/administration.ts';
import { automation } from './automation/automation.ts';
import { comments } from './comments/comments.ts';
import { editor } from './editing/editor.ts';
import { insights } from './feeds/insights.ts';
import { integrations } from './feeds/integrations.ts';
import { notifications } from './feeds/notifications.ts';
import { search } from './feeds/search.ts';
import { wall } from './feeds/wall.ts';
import { jobs } from './jobs/jobs.ts';
import { accounts } from './people/accounts.ts';
import { signOn } from './people/sign-on.ts';
import { teams } from './people/teams.ts';
import { branchRules } from './repositories/branch-rules.ts';
import { code } from './repositories/code.ts';
import { files } from './repositories/files.ts';
import { hostImports } from './repositories/host-imports.ts';
import { repositories } from './repositories/repositories.ts';
import { commits } from './reviews/commits.ts';
import { home } from './reviews/home.ts';
import { labels } from './reviews/labels.ts';
import { management } from './reviews/management.ts';
import { presence } from './reviews/presence.ts';
import { queue } from './reviews/queue.ts';
import { review } from './reviews/review.ts';
import { reviews } from './reviews/reviews.ts';
import { rework } from './reviews/rework.ts';
import { diffs } from './shell/diffs.ts';
import { shell } from './shell/shell.ts';

export const en = {
  ...shell,
  ...accounts,
  ...signOn,
  ...home,
  ...teams,
  ...automation,
  ...notifications,
  ...search,
  ...integrations,
  ...repositories,
  ...branchRules,
  ...hostImports,
  ...administration,
  ...wall,
  ...insights,
  ...rework,
  ...commits,
  ...labels,
  ...queue,
  ...management,
  ...reviews,
  ...review,
  ...comments,
  ...presence,
  ...diffs,
  ...editor,
  ...files,
  ...code,
  ...jobs,
};
