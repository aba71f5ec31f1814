import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react';

const List = lazy(async () => ({ default: (await import('./SuggestedList.tsx')).SuggestedList }));

/** It shows nothing until its call is answered, so its code can come later too. */
export function SuggestedReviewers(props: ComponentProps<typeof List>): ReactNode {
  return (
    <Suspense>
      <List {...props} />
    </Suspense>
  );
}
