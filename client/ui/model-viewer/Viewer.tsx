import { Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Object3D } from 'three';
import { Problem } from '../States.tsx';
import type { Model } from './formats.ts';
import { loadModel } from './load-model.ts';
import classes from './models.module.css';
import { type Move, type ShownModel, Stage } from './stage.ts';
import { openViewport } from './viewports.ts';

const TURN = Math.PI / 12;
const ZOOM = 1.2;

const MOVES: Record<string, Move> = {
  ArrowLeft: { around: TURN },
  ArrowRight: { around: -TURN },
  ArrowUp: { over: TURN },
  ArrowDown: { over: -TURN },
  '+': { scale: 1 / ZOOM },
  '=': { scale: 1 / ZOOM },
  '-': { scale: ZOOM },
};

interface Outcome {
  stage: Stage | null;
  /** For each model, why it is not shown. */
  problems: ('failed' | 'unsupported' | null)[];
  isSlow: boolean;
}

function showModels(surface: HTMLElement, objects: (Object3D | null)[]): Outcome {
  const holders = surface.querySelectorAll<HTMLElement>('[data-screen]');
  const shownModels: ShownModel[] = [];
  const problems = objects.map((object, index) => {
    const holder = holders[index];
    if (!object || !holder) return 'failed';
    const viewport = openViewport(holder);
    if (viewport) shownModels.push({ object, viewport });
    return viewport ? null : 'unsupported';
  });
  const stage = shownModels.length > 0 ? new Stage(surface, shownModels) : null;
  return { stage, problems, isSlow: shownModels.some(({ viewport }) => viewport.isSlow) };
}

/** It shows the models that it was first given. */
export function Viewer(props: { models: Model[] }): ReactNode {
  const [models] = useState(props.models);
  const surface = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const stage = outcome?.stage;

  const { data: objects } = useQuery({
    // A three.js object can be in only one scene, so viewers do not share a query.
    queryKey: ['models', useId()],
    queryFn: () => Promise.all(models.map((model) => loadModel(model).catch(() => null))),
    staleTime: 'static',
  });
  useEffect(() => {
    if (!objects || !surface.current) return undefined;
    const shown = showModels(surface.current, objects);
    setOutcome(shown);
    return (): void => shown.stage?.dispose();
  }, [objects]);

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    stage?.move(move);
  }

  return (
    <div className={classes.viewer}>
      <div
        ref={surface}
        className={classes.surface}
        role="application"
        aria-label={t('models.name')}
        aria-busy={!outcome}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys turn the model
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={() => surface.current?.focus({ preventScroll: true })}
        onFocus={() => stage?.letWheelZoom(true)}
        onBlur={() => stage?.letWheelZoom(false)}
      >
        {models.map(({ url, caption }, index) => {
          const problem = outcome?.problems[index];
          return (
            <figure key={url}>
              <div data-screen />
              {problem && <Problem>{t(`models.${problem}`)}</Problem>}
              {caption && <figcaption>{caption}</figcaption>}
            </figure>
          );
        })}
      </div>
      <p>
        {outcome?.isSlow && <span role="status">{t('models.slow')}</span>}
        {stage && <span>{t('models.hint')}</span>}
        {stage && (
          <Anchor component="button" inherit onClick={() => stage.reset()}>
            {t('models.reset')}
          </Anchor>
        )}
      </p>
    </div>
  );
}
