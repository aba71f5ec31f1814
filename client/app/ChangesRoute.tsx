import { lazy, type ReactNode, Suspense } from 'react';
import { useLocation, useParams } from 'react-router';
import { ChangesPage } from '../features/repositories/changes/ChangesPage.tsx';
import { depotPathIn } from '../features/repositories/frame/changes-address.ts';
import { LoadingState } from '../ui/States.tsx';

// The list has no use for the diff view, which is most of this page's code.
const ChangePage = lazy(async () => ({
  default: (await import('../features/reviews/change/ChangePage.tsx')).ChangePage,
}));

/** `/changes/12` is a change. Anything else there is a depot path. */
export function ChangesRoute(): ReactNode {
  const { pathname } = useLocation();
  const id = /^([1-9]\d*)\/?$/.exec(useParams()['*'] ?? '')?.[1];
  if (!id) return <ChangesPage path={depotPathIn(pathname)} />;
  return (
    <Suspense fallback={<LoadingState />}>
      <ChangePage key={id} id={Number(id)} />
    </Suspense>
  );
}
