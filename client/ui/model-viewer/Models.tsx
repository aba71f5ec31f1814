import { t } from 'i18next';
import { lazy, type ReactNode, Suspense } from 'react';
import { FallbackOnError } from '../FallbackOnError.tsx';
import { LoadingState, Problem } from '../States.tsx';
import type { Model } from './formats.ts';

const Viewer = lazy(async () => ({ default: (await import('./Viewer.tsx')).Viewer }));

/** Models side by side, seen through one camera. three.js is fetched only when this is drawn. */
export function Models({ models }: { models: Model[] }): ReactNode {
  return (
    <FallbackOnError fallback={<Problem>{t('models.failed')}</Problem>}>
      <Suspense fallback={<LoadingState />}>
        <Viewer key={models.map(({ url }) => url).join()} models={models} />
      </Suspense>
    </FallbackOnError>
  );
}
