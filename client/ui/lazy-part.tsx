import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { reportFailure } from '../api/notices.ts';

const loaders: (() => Promise<unknown>)[] = [];

/**
 * A component, such as a dialog, that is not in the app's own script. Until it has loaded, and on the
 * server, it shows `StandIn` or nothing. `Suspense` would hold it back for 300 ms.
 */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  StandIn?: ComponentType<Props>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  async function loadOnce(): Promise<ComponentType<Props>> {
    loaded ??= await load();
    return loaded;
  }
  loaders.push(loadOnce);

  return function LazyPart(props: Props): ReactNode {
    const [Part, setPart] = useState(() => loaded);
    useEffect(() => {
      if (!Part) loadOnce().then((part) => setPart(() => part), reportFailure);
    }, [Part]);
    const Shown = Part ?? StandIn;
    return Shown && <Shown {...props} />;
  };
}

/** Loads them all ahead, one by one, so that they open at once and also without a network. */
export async function preloadParts(): Promise<void> {
  // A part that fails here says so when it is needed.
  for (const load of loaders) await load().catch(() => undefined);
}
