import type { DiffOption, Preferences } from '../../contracts/reviews/reading.ts';

export const DEFAULT_PREFERENCES: Preferences = {
  show_comments_in_files: true,
  show_findings_in_files: true,
  view_diffs_side_by_side: true,
  show_space_and_new_line_characters: false,
  ignore_whitespace: false,
  hide_formatting: false,
  show_full_context: false,
  show_rich_diffs: true,
  time_display: 'Timeago',
};

/** In the order in which they are offered. */
export const DIFF_OPTIONS: readonly DiffOption[] = [
  'view_diffs_side_by_side',
  'show_full_context',
  'show_space_and_new_line_characters',
  'ignore_whitespace',
  'hide_formatting',
  'show_rich_diffs',
  'show_comments_in_files',
  'show_findings_in_files',
];
