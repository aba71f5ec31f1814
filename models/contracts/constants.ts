// Values that the browser shares with the contracts. They stand apart so that it loads no zod.

export const STRATEGIES = ['squash', 'rebase', 'merge', 'fast-forward'] as const;

export const MERGE_SIDES = ['ours', 'theirs'] as const;

/** The branches that one cherry-pick may go to. */
export const MAX_COPIES = 20;

/** An `<img>` can send no header, so a display shows its link's secret in this cookie. */
export const DISPLAY_COOKIE = 'waggle_display';

export const AUDIT_KINDS = [
  'user',
  'token',
  'key',
  'invitation',
  'group',
  'project',
  'depot',
  'mirror',
  'lock',
  'workflow',
  'test',
  'webhook',
  'jobSpec',
  'displayLink',
  'settings',
  'review',
  'comment',
] as const;

export const WEBHOOK_EVENTS = [
  'activity.added',
  'review.added',
  'review.updated',
  'comment.added',
  'comment.updated',
  'comment.removed',
  'findings.updated',
  'job.added',
  'job.updated',
  'depot.added',
  'depot.updated',
  'depot.removed',
  'user.updated',
] as const;

export const ACTIVITY_TYPES = [
  'review',
  'comment',
  'change',
  'job',
  'project',
  'workflows',
  'report',
] as const;

export const MAX_TOUR_STOPS = 100;

/** The most runs of lines that a leader's view names. */
export const MAX_VIEW_RUNS = 24;

/** How long "Review now?" stands, and how long a refusal keeps it from being asked again. */
export const ASK_SECONDS = 120;

export const WALL_PANELS = [
  'branches',
  'waiting',
  'queue',
  'together',
  'activity',
  'throughput',
  'firstReview',
] as const;

export const MAX_OVERDUE_HOURS = 720;

/** How many walls may rotate, and for how many seconds each may show. */
export const WALL_ROTATION = { walls: 12, shortest: 5, usual: 30, longest: 3600 } as const;
