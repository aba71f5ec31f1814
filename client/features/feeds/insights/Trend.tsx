import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Figures, Insights } from '../../../../models/contracts/feeds/insights.ts';
import { BarChart, type ChartProps, formatValue, type Series } from './BarChart.tsx';
import { formatDays, type Scale } from './format.ts';
import classes from './insights.module.css';

interface PartProps {
  title: string;
  about: string;
  children: ReactNode;
}

export function Part({ title, about, children }: PartProps): ReactNode {
  return (
    <section className={classes.part} aria-label={title}>
      <h2>{title}</h2>
      <p>{about}</p>
      {children}
    </section>
  );
}

function Table({ title, periods, series, scale, hasYears }: ChartProps): ReactNode {
  return (
    <table className={classes.table} aria-label={title}>
      <thead>
        <tr>
          <th scope="col">{t('insights.period.title')}</th>
          {series.map(({ label }) => (
            <th key={label} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {periods.map((period) => (
          <tr key={period.from}>
            <th scope="row">{formatDays(period, hasYears)}</th>
            {series.map(({ label, valueIn }) => (
              <td key={label}>{formatValue(scale, valueIn(period))}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props extends Omit<PartProps, 'children'> {
  insights: Insights;
  series: readonly Series[];
  scale: Scale;
  asTable: boolean;
}

/** A figure over time, under its value for the whole period and for the one before. */
export function Trend({ title, about, insights, series, scale, asTable }: Props): ReactNode {
  const { total, previous, interval } = insights;
  const chart = { title, periods: insights.series, series, scale, hasYears: interval === 'month' };
  const has = (figures: Figures): boolean =>
    series.some(({ valueIn }) => valueIn(figures) !== null);
  if (!has(total)) {
    return (
      <Part title={title} about={about}>
        <p className={classes.none}>{t('insights.none')}</p>
      </Part>
    );
  }
  return (
    <Part title={title} about={about}>
      <dl className={classes.totals}>
        {series.map(({ label, tone, valueIn }) => (
          <div key={label}>
            <dt>
              <i style={{ background: `var(--${tone})` }} />
              {label}
            </dt>
            <dd>
              <b>{formatValue(scale, valueIn(total))}</b>{' '}
              {has(previous) && (
                <span title={formatDays(previous, true)}>
                  {t('insights.before', { value: formatValue(scale, valueIn(previous)) })}
                </span>
              )}
            </dd>
          </div>
        ))}
      </dl>
      {asTable ? <Table {...chart} /> : <BarChart {...chart} />}
    </Part>
  );
}
