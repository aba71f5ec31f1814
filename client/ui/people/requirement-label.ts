import { t } from 'i18next';
import type { Reviewer } from '../../../models/contracts/people/principals.ts';
import { isGroup } from '../../../models/rules/people/principals.ts';

export function requirementLabel({ id, required }: Reviewer): string {
  if (!required) return t('requirement.optional');
  if (required === '1') return t('requirement.one');
  return t(isGroup(id) ? 'requirement.all' : 'requirement.required');
}
