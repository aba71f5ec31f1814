import { t } from 'i18next';
import { useEffect } from 'react';
import type { FileCoverage } from '../../../../models/contracts/automation/coverage.ts';
import type { MarkOf } from '../../../diff/lines/LineRow.tsx';
import classes from './coverage.module.css';
import { useCoverage } from './use-coverage.ts';
import type { OfVersion } from './use-coverage-revision.ts';

function markerFor(files: readonly FileCoverage[]): MarkOf {
  // A screen reader is told only of the lines that need attention.
  const ran = <span className={classes.covered} title={t('coverage.covered')} aria-hidden />;
  const label = t('coverage.uncovered');
  const missed = <span className={classes.uncovered} title={label} role="img" aria-label={label} />;
  const byPath = new Map(
    files.map(({ path, content, covered, uncovered }) => [
      path,
      { content, covered: new Set(covered), uncovered: new Set(uncovered) },
    ]),
  );

  return ({ path, right }, line) => {
    const lines = byPath.get(path);
    // One of the version's commits may hold another text of the file.
    if (!lines || lines.content !== right?.id) return null;
    if (lines.uncovered.has(line)) return missed;
    return lines.covered.has(line) ? ran : null;
  };
}

interface Props extends OfVersion {
  onChange(marks: { of: MarkOf } | null): void;
}

export function MarkLoader({ onChange, ...version }: Props): null {
  const files = useCoverage(version).data?.files;
  useEffect(() => {
    if (files) onChange({ of: markerFor(files) });
    return (): void => onChange(null);
  }, [files, onChange]);
  return null;
}
