import { Button } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '../../../ui/locale.ts';
import classes from './insights.module.css';
import { Part } from './Trend.tsx';

const FIRST_ROWS = 8;

interface Props {
  title: string;
  about: string;
  /** Of the name, and of the two figures. */
  headings: [string, string, string];
  /** Highest first. The first figure is drawn as a bar. */
  rows: readonly { key: string; name: ReactNode; figures: [number, number] }[];
  tone: string;
  none: string;
}

export function Ranking({ title, about, headings, rows, tone, none }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const peak = rows[0]?.figures[0] ?? 1;
  return (
    <Part title={title} about={about}>
      {rows.length === 0 ? (
        <p className={classes.none}>{none}</p>
      ) : (
        <table className={`${classes.table} ${classes.ranking}`} aria-label={title}>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(showsAll ? rows : rows.slice(0, FIRST_ROWS)).map(({ key, name, figures }) => (
              <tr key={key}>
                <th scope="row">{name}</th>
                <td>
                  <div className={classes.share}>
                    <span>
                      <i
                        style={{
                          width: `${(figures[0] / peak) * 100}%`,
                          background: `var(--${tone})`,
                        }}
                      />
                    </span>
                    {formatNumber(figures[0])}
                  </div>
                </td>
                <td>{formatNumber(figures[1])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length > FIRST_ROWS && (
        <Button variant="subtle" color="gray" mt={4} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t('insights.showFewer') : t('insights.showAll', { count: rows.length })}
        </Button>
      )}
    </Part>
  );
}
