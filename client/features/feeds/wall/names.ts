import { t } from 'i18next';
import type { UserSummary } from '../../../../models/contracts/feeds/wall.ts';

export function nameOnWall({ name, isAgent }: UserSummary): string {
  return isAgent ? t('services.named', { name }) : name;
}
