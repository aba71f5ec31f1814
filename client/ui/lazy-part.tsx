import {
  type ComponentType,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useState,
} from 'react';
import { reportFailure } from '../api/notices.ts';
import { catchTyping } from './keyboard/typing-ahead.ts';

type Load<Props> = () => Promise<ComponentType<Props>>;

const loaders: (() => Promise<unknown>)[] = [];

interface Loader<Props> {
  loaded?: ComponentType<Props>;
  load: Load<Props>;
}

function loaderOf<Props>(load: Load<Props>): Loader<Props> {
  const loader: Loader<Props> = {
    async load(): Promise<ComponentType<Props>> {
      loader.loaded ??= await load();
      return loader.loaded;
    },
  };
  loaders.push(loader.load);
  return loader;
}

/** Undefined while it loads, and null if that has failed. */
function usePart<Props>(loader: Loader<Props>): ComponentType<Props> | null | undefined {
  const [Part, setPart] = useState<typeof loader.loaded | null>(() => loader.loaded);
  useEffect(() => {
    if (Part !== undefined) return;
    loader.load().then(
      (part) => setPart(() => part),
      (error: unknown) => {
        setPart(null);
        reportFailure(error);
      },
    );
  }, [Part, loader]);
  return Part;
}

/**
 * A component that is not in the app's own script. Until it has loaded, and on the server, it shows
 * `StandIn` or nothing. `Suspense` would hold it back for 300 ms.
 */
export function lazyPart<Props extends object>(
  load: Load<Props>,
  StandIn?: ComponentType<Props>,
): ComponentType<Props> {
  const loader = loaderOf(load);
  return function LazyPart(props: Props): ReactNode {
    const Shown = usePart(loader) ?? StandIn;
    return Shown && <Shown {...props} />;
  };
}

interface Closable {
  onClose?(): void;
}

function TypingCatcher({ onClose, hasFailed }: Closable & { hasFailed: boolean }): null {
  const close = useEffectEvent(() => onClose?.());
  useLayoutEffect(() => {
    if (!hasFailed) return catchTyping(close);
    // So that it can be asked for again.
    queueMicrotask(close);
    return undefined;
  }, [hasFailed]);
  return null;
}

/**
 * The same for a dialog, or anything else that takes the focus when it is rendered. What is typed
 * before it has done so goes into its field.
 */
export function lazyDialog<Props extends object>(load: Load<Props>): ComponentType<Props> {
  const loader = loaderOf(load);
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once, at a module's top level
  return function LazyDialog(props: Props): ReactNode {
    const Part = usePart(loader);
    return (
      <>
        <TypingCatcher onClose={(props as Closable).onClose} hasFailed={Part === null} />
        {Part && <Part {...props} />}
      </>
    );
  };
}

/** Loads them all ahead, one by one, so that they open at once and also without a network. */
export async function preloadParts(): Promise<void> {
  // They are a hundred files, which someone who has asked to save data may never need.
  if ((navigator as { connection?: { saveData: boolean } }).connection?.saveData) return;
  // A part that fails here says so when it is needed.
  for (const load of loaders) await load().catch(() => undefined);
}
