import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react';

const Fields = lazy(async () => ({ default: (await import('./TargetFields.tsx')).TargetFields }));

/** It loads when opened, so that the review page need not wait for it. */
export function TargetForm(props: ComponentProps<typeof Fields>): ReactNode {
  return (
    <Suspense>
      <Fields {...props} />
    </Suspense>
  );
}
