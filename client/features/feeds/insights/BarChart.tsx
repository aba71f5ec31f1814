import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Figures } from '../../../../models/contracts/feeds/insights.ts';
import { formatDays, type Scale } from './format.ts';
import classes from './insights.module.css';

export interface Series {
  label: string;
  /** The name of its colour's token. */
  tone: string;
  valueIn(figures: Figures): number | null;
}

export interface ChartProps {
  title: string;
  periods: readonly Figures[];
  series: readonly Series[];
  scale: Scale;
  hasYears: boolean;
}

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

export function formatValue(scale: Scale, value: number | null): string {
  return value === null ? '–' : scale.format(value);
}

/** To the keyboard and a screen reader it is a slider, which reads out one period at a time. */
export function BarChart({ title, periods, series, scale, hasYears }: ChartProps): ReactNode {
  const [pointed, setPointed] = useState<number | null>(null);
  const last = periods.length - 1;
  const index = Math.min(pointed ?? last, last);
  const current = periods[index];
  if (!current) return null;

  const values = series.flatMap(({ valueIn }) => periods.map((one) => valueIn(one) ?? 0));
  const top = scale.topFor(Math.max(...values));
  const figures = series.map(({ label, valueIn }) =>
    t('insights.chart.figure', { label, value: formatValue(scale, valueIn(current)) }),
  );
  const reading = [formatDays(current, hasYears), ...figures].join(' · ');
  const ends = [periods[0]?.from ?? '', periods[last]?.to ?? ''];

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(last, index + by)));
  }

  return (
    <div className={classes.chart}>
      <div className={classes.ticks} aria-hidden>
        <span>{scale.format(top)}</span>
        <span>{scale.format(top / 2)}</span>
        <span>0</span>
      </div>
      <div
        className={classes.bars}
        role="slider"
        tabIndex={0}
        aria-label={title}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index}
        aria-valuetext={reading}
        onKeyDown={step}
        onFocus={() => setPointed(index)}
        onBlur={() => setPointed(null)}
        onMouseLeave={() => setPointed(null)}
      >
        {periods.map((period, place) => (
          <div
            key={period.from}
            data-pointed={place === pointed || undefined}
            onPointerEnter={() => setPointed(place)}
          >
            {series.map(({ label, tone, valueIn }) => (
              <i
                key={label}
                data-none={!valueIn(period) || undefined}
                style={{
                  height: `${((valueIn(period) ?? 0) / top) * 100}%`,
                  background: `var(--${tone})`,
                }}
              />
            ))}
          </div>
        ))}
      </div>
      <p className={classes.axis} aria-hidden>
        {pointed === null ? (
          [...new Set(ends)].map((day) => (
            <span key={day}>{formatDays({ from: day, to: day }, hasYears)}</span>
          ))
        ) : (
          <b>{reading}</b>
        )}
      </p>
    </div>
  );
}
