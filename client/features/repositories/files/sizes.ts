import { t } from 'i18next';
import { formatNumber } from '../../../ui/locale.ts';

const UNITS = ['KB', 'MB', 'GB', 'TB'];
const STEP = 1024;

export function sizeLabel(bytes: number): string {
  if (bytes < STEP) return t('files.bytes', { count: bytes });
  const power = Math.min(UNITS.length, Math.floor(Math.log(bytes) / Math.log(STEP)));
  return `${formatNumber(bytes / STEP ** power)} ${UNITS[power - 1]}`;
}
