// Values that the browser shares with the contracts. They stand apart so that it loads no zod.

export const STRATEGIES = ['squash', 'rebase', 'merge', 'fast-forward'] as const;

export const MERGE_SIDES = ['ours', 'theirs'] as const;

/** The branches that one cherry-pick may go to. */
export const MAX_COPIES = 20;

/** An `<img>` can send no header, so a display shows its link's secret in this cookie. */
export const DISPLAY_COOKIE = 'waggle_display';
