import { t } from 'i18next';
import { ArrowDown, ArrowUp, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Step, StepEdit } from '../../../../models/contracts/comments/tours.ts';
import { reportFailure } from '../../../api/notices.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { labelOf, shownStopOf } from './stops.ts';
import classes from './tour.module.css';
import type { NoteDraft } from './use-note-draft.ts';
import type { TourEdits } from './use-tour.ts';

/** A line of the list is too short to render Markdown in. */
const EMPHASIS = /\*\*|`/g;

function Place({ step }: { step: Step }): ReactNode {
  const { file, lines } = shownStopOf(step);
  return <code title={file}>{labelOf({ file, startLine: lines?.first, line: lines?.last })}</code>;
}

export function StopNote({ step, onPick }: { step: Step; onPick(step: Step): void }): ReactNode {
  const { position, line = 0, version = 1, text } = step;
  return (
    <>
      <button type="button" className={classes.place} onClick={() => onPick(step)}>
        <Place step={step} />
      </button>
      {position?.outdated && (
        <p className={classes.hint}>
          <strong>{t('comments.outdated')}</strong> {t('comments.writtenOn', { line, version })}
        </p>
      )}
      {text ? <Markdown text={text} /> : <p className={classes.hint}>{t('tour.noNote')}</p>}
    </>
  );
}

export function StopList({
  steps,
  current,
  onPick,
}: {
  steps: readonly Step[];
  current: Step;
  onPick(step: Step): void;
}): ReactNode {
  return (
    <ol className={classes.list}>
      {steps.map((step, index) => (
        <li key={step.id}>
          <button
            type="button"
            aria-current={step === current && 'step'}
            onClick={() => onPick(step)}
          >
            <small>{index + 1}</small>
            <Place step={step} />
            <span dir="auto">{step.text.replace(EMPHASIS, '')}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

interface ToolsProps {
  step: Step;
  isFirst: boolean;
  isLast: boolean;
  edits: TourEdits;
  onEdit(draft: NoteDraft): void;
}

export function StopTools({ step, isFirst, isLast, edits, onEdit }: ToolsProps): ReactNode {
  // As it was when the question was asked, so that a note which is reworded meanwhile stays.
  const [doomed, setDoomed] = useState<Step | null>(null);
  const { id, text, file, line, startLine, side, version } = step;
  const place = { file, line, startLine, side, version };

  function move(to: StepEdit['move']): void {
    edits.edit(id, { move: to }).catch(reportFailure);
  }
  return (
    <>
      <IconButton
        label={t('tour.edit')}
        onClick={() => onEdit({ place, text, replaces: { id, text } })}
      >
        <Pencil />
      </IconButton>
      <IconButton
        label={t('tour.earlier')}
        aria-disabled={isFirst}
        onClick={() => !isFirst && move('earlier')}
      >
        <ArrowUp />
      </IconButton>
      <IconButton
        label={t('tour.later')}
        aria-disabled={isLast}
        onClick={() => !isLast && move('later')}
      >
        <ArrowDown />
      </IconButton>
      <IconButton
        label={t('tour.remove')}
        onClick={() => (text ? setDoomed(step) : edits.remove(step).catch(reportFailure))}
      >
        <Trash2 />
      </IconButton>
      {doomed && (
        <Confirm
          title={t('tour.remove')}
          action={t('common.delete')}
          destroys
          onConfirm={() => edits.remove(doomed)}
          onClose={() => setDoomed(null)}
        >
          {t('tour.removeAbout', { place: labelOf(doomed) })}
        </Confirm>
      )}
    </>
  );
}
