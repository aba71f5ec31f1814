import { Button, Group, Textarea } from '@mantine/core';
import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Step } from '../../../../models/contracts/comments/tours.ts';
import { asFailure } from '../../../api/failure.ts';
import { Problem } from '../../../ui/States.tsx';
import { labelOf } from './stops.ts';
import classes from './tour.module.css';
import type { NoteDraft } from './use-note-draft.ts';
import type { TourEdits } from './use-tour.ts';

interface Props {
  draft: NoteDraft;
  steps: readonly Step[];
  edits: TourEdits;
  onChange(draft: NoteDraft | null): void;
  onSaved(step: Step | undefined): void;
}

/** If the stop is reworded meanwhile, both notes show. If it is removed, saving adds it again. */
export function NoteEditor({ draft, steps, edits, onChange, onSaved }: Props): ReactNode {
  const { place, text, replaces } = draft;
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const stored = steps.find(({ id }) => id === replaces?.id);
  const theirs =
    stored && stored.text !== replaces?.text && stored.text !== text ? stored.text : null;

  async function save(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    try {
      if (stored) await edits.edit(stored.id, { note: { previous: stored.text, text } });
      else onSaved((await edits.add([{ ...place, text }])).steps.at(-1));
      onChange(null);
    } catch (error) {
      setProblem(asFailure(error).message);
    } finally {
      setBusy(false);
    }
  }

  function onKeyDown({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key === 'Enter' && (ctrlKey || metaKey) && theirs === null) void save();
  }

  return (
    <>
      {problem && <Problem>{problem}</Problem>}
      {theirs !== null && (
        <div role="alert" className={classes.theirs}>
          {t('tour.changedMeanwhile')}
          <blockquote>{theirs}</blockquote>
        </div>
      )}
      <Textarea
        label={t('tour.noteOn', { place: labelOf(place) })}
        size="sm"
        rows={4}
        autoFocus
        readOnly={isBusy}
        value={text}
        onChange={({ currentTarget }) => onChange({ ...draft, text: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <Group gap="xs" justify="end">
        <Button variant="default" h={28} onClick={() => onChange(null)}>
          {t('common.cancel')}
        </Button>
        <Button h={28} onClick={save}>
          {t(theirs === null ? 'common.save' : 'tour.replaceTheirs')}
        </Button>
      </Group>
    </>
  );
}
