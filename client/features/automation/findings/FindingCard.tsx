import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { ApplyBar } from '../../comments/suggestions/ApplyButtons.tsx';
import { AppliedIn, Figure, Replacement } from '../../comments/suggestions/CommentBody.tsx';
import classes from './findings.module.css';
import { SeverityMark } from './SeverityMark.tsx';
import type { ShownFinding } from './use-findings.ts';

async function apply({ id, review }: ShownFinding): Promise<void> {
  const { version } = await call('POST /reviews/:id/findings/apply', {
    params: { id: review },
    body: { findings: [id] },
  });
  reportSuccess(t('suggestions.done', { review, version }));
}

export function FindingCard({ finding }: { finding: ShownFinding }): ReactNode {
  const { check, review, severity, message, rule, url, lines, suggestion, appliedIn } = finding;
  return (
    <div
      className={classes.finding}
      data-severity={severity}
      role="note"
      aria-label={t('findings.from', { check })}
    >
      <header>
        <SeverityMark severity={severity} />
        <bdi>{check}</bdi>
        {url ? (
          <Anchor href={url} target="_blank" rel="noreferrer" inherit>
            {rule ?? t('findings.more')}
          </Anchor>
        ) : (
          rule && <span>{rule}</span>
        )}
        {lines && lines.first < lines.last && <span>{t('findings.lines', lines)}</span>}
      </header>
      <p dir="auto">{message}</p>
      {suggestion && (
        <Figure status={appliedIn && <AppliedIn version={appliedIn} />}>
          <Replacement {...suggestion} />
          {!appliedIn && (
            <ApplyBar
              review={review}
              label={t('suggestions.apply')}
              onApply={() => apply(finding)}
            />
          )}
        </Figure>
      )}
    </div>
  );
}
