import { t } from 'i18next';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { numberAndId } from '../../../../models/rules/repositories/commit-ids.ts';

/** What an edit resolves, or null for an ordinary one. */
export function resolutionTitle({ resolution, review, branch }: SharedEdit): string | null {
  if (!resolution) return null;
  const { act, change, commit, step } = resolution;
  const title = t(`editor.resolution.acts.${act}`, {
    review: review ?? 0,
    change: numberAndId(change ?? 0, commit),
    branch,
  });
  return step ? t('editor.resolution.step', { ...step, whole: title }) : title;
}
