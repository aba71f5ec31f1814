import { addDays, calendarIn, type Days } from '../../../../models/rules/feeds/calendar.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';

export const PRESETS = [7, 30, 90, 365];
const DEFAULT_DAYS = 30;

export interface ChosenPeriod extends Days {
  timeZone: string;
  /** How many days up to today, unless dates were chosen. */
  preset: number | null;
  choose(choice: number | Days): void;
}

/** The period is in the address, so that a link shows the same days. */
export function usePeriod(): ChosenPeriod {
  const [query, editQuery] = useQueryString();
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

  function choose(choice: number | Days): void {
    const none = { days: undefined, from: undefined, to: undefined };
    const chosen = typeof choice === 'number' ? { days: String(choice) } : choice;
    editQuery({ ...none, ...chosen }, { replace: true });
  }

  const [from, to] = [query.get('from'), query.get('to')];
  if (from && to) return { from, to, timeZone, preset: null, choose };
  const preset = PRESETS.find((days) => String(days) === query.get('days')) ?? DEFAULT_DAYS;
  const today = calendarIn(timeZone).dayAt(Date.now() / 1000);
  return { from: addDays(today, 1 - preset), to: today, timeZone, preset, choose };
}
