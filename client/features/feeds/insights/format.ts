import { t } from 'i18next';
import type { Measure } from '../../../../models/contracts/feeds/insights.ts';
import { DAY, HOUR, MINUTE } from '../../../../models/rules/durations.ts';
import type { Days } from '../../../../models/rules/feeds/calendar.ts';
import { defineStore } from '../../../api/stores.ts';
import { formatNumber, locale } from '../../../ui/locale.ts';

/** How a chart's values are written, and the round numbers that its axis may end at. */
export interface Scale {
  format(value: number): string;
  topFor(peak: number): number;
}

/** An even number, so that the line halfway is at a whole one. */
function roundUp(peak: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(peak, 1)));
  const tops = [10, 12, 16, 20, 30, 40, 60, 80, 100].map((step) => (step * magnitude) / 10);
  return tops.find((top) => top >= peak && top % 2 === 0) ?? 10 * magnitude;
}

function unitFor(seconds: number): { unit: 'day' | 'hour' | 'minute' | 'second'; length: number } {
  if (seconds >= 2 * DAY) return { unit: 'day', length: DAY };
  if (seconds >= HOUR) return { unit: 'hour', length: HOUR };
  return seconds >= MINUTE ? { unit: 'minute', length: MINUTE } : { unit: 'second', length: 1 };
}

export const COUNTS: Scale = { format: formatNumber, topFor: roundUp };

const DURATIONS: Scale = {
  format(seconds: number): string {
    const { unit, length } = unitFor(seconds);
    return t(`insights.units.${unit}`, { value: formatNumber(seconds / length) });
  },
  topFor(peak: number): number {
    const { length } = unitFor(peak);
    return roundUp(peak / length) * length;
  },
};

export const SCALES: Record<Measure, Scale> = {
  firstReview: DURATIONS,
  commit: DURATIONS,
  rounds: COUNTS,
  size: COUNTS,
  queueWait: DURATIONS,
};

/** A day is parsed as midnight in UTC, so it is written in UTC too. */
function dayFormat(year?: 'numeric'): () => Intl.DateTimeFormat {
  const options = { year, month: 'short', day: 'numeric', timeZone: 'UTC' } as const;
  return defineStore(() => new Intl.DateTimeFormat(locale().formats, options));
}

const withoutYear = dayFormat();
const withYear = dayFormat('numeric');

export function formatDays({ from, to }: Days, hasYear = false): string {
  const format = hasYear ? withYear() : withoutYear();
  return format.formatRange(new Date(from), new Date(to));
}
