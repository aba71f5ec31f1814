import { t } from 'i18next';
import type { ReactNode } from 'react';
import type {
  HandoverItem,
  HandoverPreview,
} from '../../../../models/contracts/people/handover.ts';
import classes from './handover.module.css';

interface Line extends HandoverItem {
  note?: string;
}

function Section({ title, lines }: { title: string; lines: readonly Line[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>
        {title} <small>{lines.length}</small>
      </h3>
      <ul>
        {lines.map(({ kind, id, name, note }, index) => (
          <li key={`${kind} ${id ?? `#${index}`}`}>
            <span>
              {t(`handover.kinds.${kind}`)} {kind === 'review' && id}
            </span>
            <div>
              <bdi>{name ?? t('handover.hidden')}</bdi>
              {note && <small>{note}</small>}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What a handover would do. What it cannot do comes first, since that needs someone to act. */
export function HandoverPlan({
  preview: { moves, grants, stays },
  to,
}: {
  preview: HandoverPreview;
  to: string;
}): ReactNode {
  if (moves.length + stays.length === 0)
    return <p className={classes.plan}>{t('handover.nothing')}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus
    <div className={classes.plan} tabIndex={0}>
      <Section
        title={t('handover.stays')}
        lines={stays.map((one) => ({ ...one, note: t(`handover.reasons.${one.reason}`) }))}
      />
      <Section title={t('handover.grants', { to })} lines={grants} />
      <Section
        title={t('handover.moves', { to })}
        lines={moves.map((one) =>
          one.losesReviewer ? { ...one, note: t('handover.losesReviewer', { to }) } : one,
        )}
      />
    </div>
  );
}
