import { Button } from '@mantine/core';
import { t } from 'i18next';
import { CircleCheck, Trash2, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { Link } from 'react-router';
import { useSnapshot } from 'valtio';
import type { EditEnding, EditedFile } from '../../../models/contracts/files/edits.ts';
import { conflictsIn, hasMarkers } from '../../../models/rules/editing/conflict-markers.ts';
import { useName } from '../../api/people.ts';
import type { Mounted } from './code/CodePane.tsx';
import marks from './code/code.module.css';
import type { EditSession } from './edit-session.ts';
import classes from './editor.module.css';
import { useLiveText } from './use-conflicts.ts';

const ICONS = { good: CircleCheck, bad: TriangleAlert, muted: Trash2 };

interface BannerProps {
  tone: keyof typeof ICONS;
  text: string;
  children?: ReactNode;
}

function Banner({ tone, text, children }: BannerProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={classes.banner} data-tone={tone}>
      <Icon />
      <p>{text}</p>
      {children}
    </div>
  );
}

export function Ending({
  ending,
  session,
}: {
  ending: EditEnding;
  session: EditSession;
}): ReactNode {
  const name = useName(ending.user) ?? ending.user;
  const { hasLateTyping } = useSnapshot(session.state);
  if (ending.action === 'discard')
    return <Banner tone="muted" text={t('editor.ending.discard', { name })} />;

  const { action, change, review = 0, version = 0 } = ending;
  const text = t(`editor.ending.${review ? 'version' : action}`, { name, change, review, version });
  return (
    <>
      <Banner tone="good" text={text}>
        <Button component={Link} to={review ? `/reviews/${review}` : `/changes/${change}`}>
          {t(review ? 'editor.ending.openReview' : 'editor.ending.openChange')}
        </Button>
      </Banner>
      {hasLateTyping && <Banner tone="bad" text={t('editor.ending.late')} />}
    </>
  );
}

/** Its buttons act on the conflict at the caret or, failing that, the next. */
function Conflicts({ code, bound }: Mounted): ReactNode {
  const text = useLiveText(bound.text);
  const conflicts = useMemo(() => conflictsIn(text), [text]);

  useEffect(() => {
    const options = { isWholeLine: true, className: marks.conflict };
    const tinted = code.createDecorationsCollection(
      conflicts.map(({ start, end }) => ({ range: bound.rangeOf(start, end - 1), options })),
    );
    return (): void => tinted.clear();
  }, [code, bound, conflicts]);

  function act(keep?: 'ours' | 'theirs' | 'both'): void {
    const position = code.getPosition();
    const caret = position ? bound.model.getOffsetAt(position) : 0;
    const conflict = conflicts.find(({ end }) => end > caret) ?? conflicts[0];
    if (!conflict) return;
    const { start, end, ours, theirs } = conflict;
    const range = bound.rangeOf(start, end);
    if (keep) bound.replace(start, end, { ours, theirs, both: ours + theirs }[keep]);
    code.setPosition(range.getStartPosition());
    code.revealLineInCenterIfOutsideViewport(range.startLineNumber);
    code.focus();
  }

  if (conflicts.length === 0) {
    return hasMarkers(text) && <Banner tone="bad" text={t('editor.clash.markers')} />;
  }
  return (
    <Banner tone="bad" text={t('editor.clash.lines', { count: conflicts.length })}>
      <Button variant="default" onClick={() => act()}>
        {t('editor.clash.show')}
      </Button>
      {(['ours', 'theirs', 'both'] as const).map((keep) => (
        <Button key={keep} variant="default" onClick={() => act(keep)}>
          {t(`editor.clash.keep.${keep}`)}
        </Button>
      ))}
    </Banner>
  );
}

export function FileNotice({
  file,
  mounted,
}: {
  file: EditedFile;
  mounted: Mounted | null;
}): ReactNode {
  const { deleted, clash } = file;
  if (deleted) return <Banner tone="muted" text={t('editor.files.isDeleted')} />;
  return (
    <div role="status">
      {clash && clash !== 'lines' && <Banner tone="bad" text={t(`editor.clash.${clash}`)} />}
      {clash && mounted && <Conflicts {...mounted} />}
    </div>
  );
}
