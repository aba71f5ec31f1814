import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ChangeView } from '../../../../models/contracts/repositories/changes.ts';
import { Releases } from './Releases.tsx';
import classes from './relations.module.css';

/** For a line of facts. Its width is fixed, so that a new tag cannot wrap that line. */
export function ChangeReleases({ change }: { change: ChangeView }): ReactNode {
  return (
    <section className={classes.fact} aria-label={t('relations.releases')}>
      <span>{t('relations.releases')}</span>
      <Releases kind="changes" original={change} />
    </section>
  );
}
