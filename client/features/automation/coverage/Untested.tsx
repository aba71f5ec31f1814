import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown, ChevronRight, ShieldCheck, ShieldQuestionMark } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'react-router';
import type { FileCoverage } from '../../../../models/contracts/automation/coverage.ts';
import { spansOf } from '../../../../models/rules/automation/coverage.ts';
import { linkToLine } from '../../../diff/navigation/links.ts';
import classes from './coverage.module.css';
import { useCoverage } from './use-coverage.ts';
import type { OfVersion } from './use-coverage-revision.ts';

const SPANS_SHOWN = 30;

function UntestedFile({ file }: { file: FileCoverage }): ReactNode {
  const { search } = useLocation();
  const { path, added } = file;
  const spans = spansOf(added.uncovered);
  return (
    <p className={classes.file}>
      <bdi>{path}</bdi>
      {spans.slice(0, SPANS_SHOWN).map(({ first, last }) => {
        const lines = first === last ? `${first}` : `${first}–${last}`;
        return (
          <Anchor
            key={first}
            component={Link}
            to={{ search, hash: linkToLine(file, 'right', first) }}
            aria-label={t('coverage.link', { path, lines })}
            preventScrollReset
            inherit
          >
            {lines}
          </Anchor>
        );
      })}
      {spans.length > SPANS_SHOWN && t('coverage.more', { count: spans.length - SPANS_SHOWN })}
    </p>
  );
}

/** Says in one line how many of the version's added lines no test ran, and unfolds to say which. */
export function Untested(version: OfVersion): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { data, failure, reload } = useCoverage(version);
  if (failure) {
    return (
      <p className={classes.failure}>
        {t('coverage.failed')}{' '}
        <Anchor component="button" inherit onClick={reload}>
          {t('common.retry')}
        </Anchor>
      </p>
    );
  }
  if (!data) return null;

  const count = (kind: keyof FileCoverage['added']): number =>
    data.files.reduce((sum, { added }) => sum + added[kind].length, 0);
  const [covered, uncovered] = [count('covered'), count('uncovered')];
  if (uncovered === 0) {
    return (
      <p className={classes.summary}>
        {covered > 0 ? <ShieldCheck data-good /> : <ShieldQuestionMark />}
        <span>{covered > 0 ? t('coverage.tested', { count: covered }) : t('coverage.none')}</span>
      </p>
    );
  }
  return (
    <>
      <button
        type="button"
        className={classes.summary}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <i className={classes.key} />
        <span>{t('coverage.untested', { count: uncovered })}</span>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
      </button>
      {isOpen && (
        <div className={classes.files}>
          <p>{t('coverage.measured', { covered, all: covered + uncovered })}</p>
          {data.files
            .filter(({ added }) => added.uncovered.length > 0)
            .map((file) => (
              <UntestedFile key={file.path} file={file} />
            ))}
        </div>
      )}
    </>
  );
}
