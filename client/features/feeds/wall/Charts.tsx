import { VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Tally, WallPanel } from '../../../../models/contracts/feeds/wall.ts';
import {
  CHART_DAYS,
  medianWait,
  totalBetween,
} from '../../../../models/rules/feeds/wall-charts.ts';
import classes from './charts.module.css';
import type { PanelProps } from './Lists.tsx';
import { Panel } from './Panel.tsx';
import { formatShortDate, formatSpan, midnight } from './time.ts';

/** The share of a day's width that its bars take. */
const FILL = 0.72;

interface Series {
  /** Names its look in the style sheet. */
  kind: 'requested' | 'committed' | 'reviewed';
  label: string;
  valueIn(day: Tally): number | null;
  format(value: number): string;
}

interface PlotProps {
  title: string;
  days: readonly Tally[];
  series: readonly Series[];
}

function percent(share: number): string {
  return `${share * 100}%`;
}

/** The same figures, for those who do not see the bars. */
function Figures({ title, days, series }: PlotProps): ReactNode {
  return (
    <VisuallyHidden component="div">
      <table aria-label={title}>
        <thead>
          <tr>
            <th>{t('wall.charts.day')}</th>
            {series.map(({ kind, label }) => (
              <th key={kind}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {days.map((day) => (
            <tr key={day.start}>
              <th scope="row">{formatShortDate(day.start)}</th>
              {series.map(({ kind, valueIn, format }) => {
                const value = valueIn(day);
                return <td key={kind}>{value === null ? t('wall.charts.none') : format(value)}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </VisuallyHidden>
  );
}

function Plot({ title, days, series }: PlotProps): ReactNode {
  const peak = Math.max(...series.flatMap(({ valueIn }) => days.map((day) => valueIn(day) ?? 0)));
  const width = FILL / days.length / series.length;
  return (
    <>
      <div className={classes.plot} aria-hidden>
        <span className={classes.peak}>{peak > 0 && series[0]?.format(peak)}</span>
        <svg role="presentation">
          {series.flatMap(({ kind, valueIn }, place) =>
            days.map((day, index) => {
              const height = (valueIn(day) ?? 0) / (peak || 1);
              return (
                <rect
                  key={`${kind} ${day.start}`}
                  data-kind={kind}
                  x={percent((index + (1 - FILL) / 2) / days.length + place * width)}
                  y={percent(1 - height)}
                  width={percent(width)}
                  height={percent(height)}
                />
              );
            }),
          )}
        </svg>
        <p className={classes.axis}>
          <span>{days[0] && formatShortDate(days[0].start)}</span>
          <span>{t('wall.charts.today')}</span>
        </p>
      </div>
      <Figures title={title} days={days} series={series} />
    </>
  );
}

interface ChartProps extends PlotProps {
  kind: WallPanel;
  total: Tally;
}

function Chart({ kind, total, ...plot }: ChartProps): ReactNode {
  return (
    <Panel kind={kind} title={plot.title} note={t('wall.charts.span', { count: CHART_DAYS })}>
      <div className={classes.totals}>
        {plot.series.map(({ kind, label, valueIn, format }) => {
          const value = valueIn(total);
          return (
            <p key={kind} data-kind={kind}>
              <b>{value === null ? '–' : format(value)}</b> {label}
            </p>
          );
        })}
      </div>
      <Plot {...plot} />
    </Panel>
  );
}

export function firstChartDay(now: number): number {
  return midnight(now, 1 - CHART_DAYS);
}

function daysOf({ wall: { tallies }, now }: PanelProps): Pick<ChartProps, 'days' | 'total'> {
  const days = Array.from({ length: CHART_DAYS }, (_, index) => {
    const offset = index + 1 - CHART_DAYS;
    return totalBetween(tallies, midnight(now, offset), midnight(now, offset + 1));
  });
  return { days, total: totalBetween(tallies, firstChartDay(now), midnight(now, 1)) };
}

export function Throughput(props: PanelProps): ReactNode {
  const series = (['requested', 'committed'] as const).map(
    (kind): Series => ({
      kind,
      label: t(`wall.charts.${kind}`),
      valueIn: (day) => day[kind],
      format: (count) => t('wall.charts.count', { count }),
    }),
  );
  return (
    <Chart
      kind="throughput"
      title={t('wall.panels.throughput')}
      series={series}
      {...daysOf(props)}
    />
  );
}

export function FirstReview(props: PanelProps): ReactNode {
  const series: Series[] = [
    { kind: 'reviewed', label: t('wall.charts.median'), valueIn: medianWait, format: formatSpan },
  ];
  return (
    <Chart
      kind="firstReview"
      title={t('wall.panels.firstReview')}
      series={series}
      {...daysOf(props)}
    />
  );
}
