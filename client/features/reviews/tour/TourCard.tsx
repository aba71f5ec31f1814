import { Button, Checkbox } from '@mantine/core';
import { t } from 'i18next';
import { ChevronLeft, ChevronRight, ListOrdered, Plus, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useNavigate } from 'react-router';
import { ref, useSnapshot } from 'valtio';
import type { Step } from '../../../../models/contracts/comments/tours.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { useKeys, withKey } from '../../../ui/keyboard/shortcuts.ts';
import { Unloaded } from '../../../ui/States.tsx';
import type { Page } from '../presence/use-leading.ts';
import { lookAway, walk } from '../presence/walk-store.ts';
import { NoteEditor } from './NoteEditor.tsx';
import { StopList, StopNote, StopTools } from './Stop.tsx';
import { shownStopOf } from './stops.ts';
import classes from './tour.module.css';
import { tour } from './tour-store.ts';
import { useNoteDraft } from './use-note-draft.ts';
import { tourEdits, useTour } from './use-tour.ts';

interface Props {
  review: ReviewView;
  version: number;
  page: Page;
}

interface Stepping {
  /** Of the present stop, or -1 if there is none. */
  index: number;
  go(step: Step | undefined): void;
}

/** The present stop is known by its id, so others' edits to the tour do not move the reader. */
function useStepping(steps: readonly Step[], { review, version, page }: Props): Stepping {
  const navigate = useNavigate();
  const [chosen, choose] = useState<{ id: string; index: number }>();
  const found = steps.findIndex(({ id }) => id === chosen?.id);
  const index = found >= 0 ? found : Math.min(chosen?.index ?? 0, steps.length - 1);
  const step = steps[index];

  useEffect(() => {
    tour().shown = step ? ref(shownStopOf(step)) : null;
    return (): void => {
      tour().shown = null;
    };
  }, [step]);

  function go(to: Step | undefined): void {
    if (!to) return;
    lookAway();
    choose({ id: to.id, index: steps.indexOf(to) });
    if (to !== step) tour().shown = null;
    tour().wantsScroll = true;
    // A comparison of versions, or one commit, may lack the stop's file.
    if (page.compared !== `v${version}` || page.tab !== 'files') {
      void navigate(`/reviews/${review.id}/v${version}`, { preventScrollReset: true });
    }
  }

  const hasSteps = steps.length > 0;
  const start = useEffectEvent(() => !chosen && go(steps[0]));
  useEffect(() => {
    if (hasSteps) start();
  }, [hasSteps]);
  return { index, go };
}

function FileOrder({ steps }: { steps: readonly Step[] }): ReactNode {
  const { fileOrder } = useSnapshot(walk());
  function choose(isOrdered: boolean): void {
    walk().fileOrder = isOrdered ? ref(steps.map((step) => shownStopOf(step).file)) : null;
    tour().wantsScroll = true;
  }
  return (
    <Checkbox
      size="xs"
      label={t('tour.order')}
      checked={fileOrder !== null}
      onChange={({ currentTarget }) => choose(currentTarget.checked)}
    />
  );
}

function close(): void {
  tour().isOpen = false;
}

/** Steps through a tour, and lets its writer change it. */
export function TourCard(props: Props): ReactNode {
  const { review, version } = props;
  const loaded = useTour(review.id, version, review.branch);
  const steps = loaded.data?.steps ?? [];
  const { index, go } = useStepping(steps, props);
  const [previous, step, next] = [steps[index - 1], steps[index], steps[index + 1]];
  useKeys({ nextStop: () => go(next), previousStop: () => go(previous) });

  const [showsList, setShowsList] = useState(false);
  const [draft, setDraft] = useNoteDraft(review.id);
  const { place } = useSnapshot(tour());
  const edits = tourEdits(review.id, version);
  const canEdit = review.canEditReviewers;

  function body(): ReactNode {
    if (!loaded.data) return <Unloaded of={loaded} />;
    if (draft)
      return (
        <NoteEditor draft={draft} steps={steps} edits={edits} onChange={setDraft} onSaved={go} />
      );
    if (!step) return <p className={classes.hint}>{t(canEdit ? 'tour.emptyOwn' : 'tour.empty')}</p>;
    return showsList ? (
      <StopList steps={steps} current={step} onPick={go} />
    ) : (
      <StopNote step={step} onPick={go} />
    );
  }

  return (
    <section className={classes.card} aria-label={t('tour.title')}>
      <div className={classes.body}>
        {body()}
        {step && showsList && !draft && <FileOrder steps={steps} />}
      </div>
      {canEdit && loaded.data && !draft && (
        <div className={classes.tools}>
          <Button
            variant="default"
            h={24}
            px={6}
            fz="xs"
            leftSection={<Plus />}
            disabled={!place}
            title={t('tour.addAbout')}
            onClick={() => place && setDraft({ place, text: '' })}
          >
            {t('tour.add')}
          </Button>
          {step && (
            <StopTools
              step={step}
              isFirst={!previous}
              isLast={!next}
              edits={edits}
              onEdit={setDraft}
            />
          )}
        </div>
      )}
      <div className={classes.stepper}>
        <h2 aria-live="polite">
          {step ? t('tour.stop', { number: index + 1, total: steps.length }) : t('tour.title')}
        </h2>
        {step && (
          <>
            <IconButton
              label={t('tour.previous')}
              tip={withKey(t('tour.previous'), 'previousStop')}
              aria-disabled={!previous}
              onClick={() => go(previous)}
            >
              <ChevronLeft />
            </IconButton>
            <IconButton
              label={t('tour.next')}
              tip={withKey(t('tour.next'), 'nextStop')}
              aria-disabled={!next}
              onClick={() => go(next)}
            >
              <ChevronRight />
            </IconButton>
            <IconButton
              label={t('tour.list')}
              aria-pressed={showsList}
              onClick={() => setShowsList(!showsList)}
            >
              <ListOrdered />
            </IconButton>
          </>
        )}
        <IconButton label={t('tour.close')} onClick={close}>
          <X />
        </IconButton>
      </div>
    </section>
  );
}
