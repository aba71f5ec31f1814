import { t } from 'i18next';
import { Info, type LucideIcon, OctagonX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding, Severity } from '../../../../models/contracts/automation/findings.ts';
import { GRAVEST_FIRST } from '../../../../models/rules/automation/findings.ts';
import classes from './findings.module.css';

const ICONS: Record<Severity, LucideIcon> = {
  error: OctagonX,
  warning: TriangleAlert,
  notice: Info,
};

export function SeverityMark({ severity }: { severity: Severity }): ReactNode {
  const Icon = ICONS[severity];
  return (
    <Icon
      className={classes.mark}
      data-severity={severity}
      role="img"
      aria-label={t(`findings.severities.${severity}`)}
    />
  );
}

/** The number of findings, with the icon of the highest severity. */
export function FindingCount({ findings }: { findings: readonly Finding[] }): ReactNode {
  const gravest = GRAVEST_FIRST.find((one) => findings.some(({ severity }) => severity === one));
  return (
    <>
      <SeverityMark severity={gravest ?? 'notice'} /> {findings.length}
    </>
  );
}
