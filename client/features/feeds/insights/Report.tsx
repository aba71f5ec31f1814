import { t } from 'i18next';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Insights, Measure } from '../../../../models/contracts/feeds/insights.ts';
import { MEASURES } from '../../../../models/rules/feeds/insights.ts';
import { Person } from '../../../ui/people/Person.tsx';
import { EmptyState } from '../../../ui/States.tsx';
import type { Series } from './BarChart.tsx';
import { COUNTS, SCALES } from './format.ts';
import classes from './insights.module.css';
import { Ranking } from './Ranking.tsx';
import { Trend } from './Trend.tsx';

function spreadSeries(name: Measure): Series[] {
  return (['median', 'p90'] as const).map((statistic) => ({
    label: t(`insights.${statistic}`),
    tone: statistic === 'median' ? 'info' : 'line-field',
    valueIn: ({ measures }) => measures[name][statistic],
  }));
}

function countSeries(name: 'requested' | 'committed' | 'flakes', tone: string): Series {
  return { label: t(`insights.${name}`), tone, valueIn: (figures) => figures[name] };
}

export function Report({ insights, asTable }: { insights: Insights; asTable: boolean }): ReactNode {
  const { total, reviewers, tests } = insights;
  if (total.requested + total.committed + total.flakes + reviewers.length === 0) {
    return (
      <EmptyState icon={ChartColumn} title={t('insights.empty')}>
        {t('insights.aboutEmpty')}
      </EmptyState>
    );
  }
  const shared = { insights, asTable };
  return (
    <div className={classes.parts}>
      <Trend
        title={t('insights.reviews.title')}
        about={t('insights.reviews.about')}
        series={[countSeries('requested', 'line-field'), countSeries('committed', 'done')]}
        scale={COUNTS}
        {...shared}
      />
      {MEASURES.map((name) => (
        <Trend
          key={name}
          title={t(`insights.measures.${name}.title`)}
          about={t(`insights.measures.${name}.about`)}
          series={spreadSeries(name)}
          scale={SCALES[name]}
          {...shared}
        />
      ))}
      <Ranking
        title={t('insights.load.title')}
        about={t('insights.load.about')}
        headings={[
          t('insights.load.reviewer'),
          t('insights.load.reviews'),
          t('insights.load.rounds'),
        ]}
        rows={reviewers.map(({ user, reviews, rounds }) => ({
          key: user,
          name: <Person id={user} />,
          figures: [reviews, rounds],
        }))}
        tone="info"
        none={t('insights.none')}
      />
      <Trend
        title={t('insights.flaky.overTime')}
        about={t('insights.flaky.about')}
        series={[countSeries('flakes', 'bad')]}
        scale={COUNTS}
        {...shared}
      />
      <Ranking
        title={t('insights.flaky.title')}
        about={t('insights.flaky.aboutTests')}
        headings={[t('insights.flaky.test'), t('insights.flakes'), t('insights.flaky.trials')]}
        rows={tests.map(({ title, flakes, trials }, place) => ({
          key: `${place} ${title}`,
          name: <bdi>{title}</bdi>,
          figures: [flakes, trials],
        }))}
        tone="bad"
        none={t('insights.flaky.none')}
      />
    </div>
  );
}
