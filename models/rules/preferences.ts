import type { Preferences } from '../contracts/reading.ts';

export const DEFAULT_PREFERENCES: Preferences = {
  show_comments_in_files: true,
  view_diffs_side_by_side: true,
  show_space_and_new_line_characters: false,
  ignore_whitespace: false,
  show_full_context: false,
};
