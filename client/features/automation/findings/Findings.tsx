import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { usePreferences } from '../../../api/preferences.ts';
import diffClasses from '../../../diff/common/diff.module.css';
import { FindingCard } from './FindingCard.tsx';
import classes from './findings.module.css';
import { FindingCount } from './SeverityMark.tsx';
import type { ShownFinding } from './use-findings.ts';

interface ListProps {
  findings: readonly ShownFinding[];
  onLine: boolean;
  startsOpen: boolean;
}

function List({ findings, onLine, startsOpen }: ListProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  if (findings.length === 0) return null;
  if (isOpen) {
    return (
      <div className={diffClasses.annotations}>
        {findings.map((finding) => (
          <FindingCard key={finding.id} finding={finding} />
        ))}
      </div>
    );
  }
  return (
    <div className={`${diffClasses.marker} ${classes.marker}`} data-on-line={onLine || undefined}>
      <button
        type="button"
        aria-label={t('findings.show', { count: findings.length })}
        onClick={() => setOpen(true)}
      >
        <FindingCount findings={findings} />
      </button>
    </div>
  );
}

/**
 * The findings of a line or of a file. Those that arrive while the line is drawn come as a marker,
 * which pushes no code down.
 */
export function Findings(props: Omit<ListProps, 'startsOpen'> & { isLate: boolean }): ReactNode {
  const { findings, onLine, isLate } = props;
  const isWanted = usePreferences().show_findings_in_files;
  const [wasWanted] = useState(isWanted);
  const wouldPush = isLate && wasWanted;
  return (
    <List
      key={String(isWanted)}
      findings={findings}
      onLine={onLine}
      startsOpen={isWanted && findings.length > 0 && !wouldPush}
    />
  );
}

export function FindingBadge({ findings }: { findings: readonly ShownFinding[] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <small title={t('findings.count', { count: findings.length })}>
      <FindingCount findings={findings} />
    </small>
  );
}
