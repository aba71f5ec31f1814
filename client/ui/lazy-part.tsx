import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { reportFailure } from '../api/notices.ts';

const loaders: (() => Promise<unknown>)[] = [];

/**
 * A component, such as a dialog, that is not in the app's own script. It shows nothing until it has
 * loaded, and nothing on the server. `Suspense` would hold it back for 300 ms.
 */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  async function loadOnce(): Promise<ComponentType<Props>> {
    loaded ??= await load();
    return loaded;
  }
  loaders.push(loadOnce);

  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each part, on import
  return function LazyPart(props: Props): ReactNode {
    const [Part, setPart] = useState(() => loaded);
    useEffect(() => {
      if (!Part) loadOnce().then((part) => setPart(() => part), reportFailure);
    }, [Part]);
    return Part && <Part {...props} />;
  };
}

/** Loads them all ahead, one by one, so that they open at once and also without a network. */
export async function preloadParts(): Promise<void> {
  // A part that fails here says so when it is needed.
  for (const load of loaders) await load().catch(() => undefined);
}
