import { t } from 'i18next';

const UNITS = ['KB', 'MB', 'GB', 'TB'];
const STEP = 1024;

export function sizeLabel(bytes: number): string {
  if (bytes < STEP) return t('files.bytes', { count: bytes });
  const power = Math.min(UNITS.length, Math.floor(Math.log(bytes) / Math.log(STEP)));
  const amount = (bytes / STEP ** power).toLocaleString(undefined, { maximumFractionDigits: 1 });
  return `${amount} ${UNITS[power - 1]}`;
}
