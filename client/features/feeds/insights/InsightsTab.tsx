import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react';
import { LoadingState } from '../../../ui/States.tsx';

// A `lazyPart` would be loaded ahead, also on the other tabs.
const InsightsPage = lazy(async () => ({
  default: (await import('./InsightsPage.tsx')).InsightsPage,
}));

export function InsightsTab(props: ComponentProps<typeof InsightsPage>): ReactNode {
  return (
    <Suspense fallback={<LoadingState />}>
      <InsightsPage {...props} />
    </Suspense>
  );
}
