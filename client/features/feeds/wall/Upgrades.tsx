// Nobody stands by a wall, so it upgrades itself. A reload that lost the network would leave the
// browser's error page up for good. So the new build starts in a hidden frame, and takes the old
// one's place only once it shows a wall.

import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { served } from '../../../api/base-path.ts';
import { PageTitle } from '../../../ui/Page.tsx';
import { FRAME_NAME, FRAME_PARAMETER, isFramed, READY_EVENT, useOuterAddress } from './framed.ts';
import classes from './wall.module.css';

/** In a cluster, an upgrade need not touch the process that holds the socket. */
const CHECK_MS = 5 * 60_000;

/** Each check that finds another build gives up the attempt before it, and starts a new one. */
const ATTEMPT_MS = 60_000;

interface Build {
  id: string;
  /** False behind a proxy that forbids all frames. Reloading is then the only way. */
  allowsFrames: boolean;
}

async function fetchBuild(): Promise<Build> {
  const { ok, headers } = await fetch(served('/wall'), { method: 'HEAD' });
  const id = headers.get('Waggle-Build');
  if (!ok || id === null) throw new Error('The server did not name its build.');
  const rules = `${headers.get('X-Frame-Options')} ${headers.get('Content-Security-Policy')}`;
  return { id, allowsFrames: !/^[^;]*\bdeny\b|frame-ancestors 'none'/i.test(rules) };
}

interface Attempt {
  build: string;
  started: number;
}

/** It is hidden for as long as it has `onReady`. */
function Frame({ build, onReady }: { build: string; onReady?(): void }): ReactNode {
  const element = useRef<HTMLIFrameElement>(null);
  const [address] = useState(() => {
    const url = new URL(location.href);
    url.searchParams.set(FRAME_PARAMETER, build);
    return url.href;
  });
  useEffect(() => {
    const frame = element.current;
    if (!frame || !onReady) return;
    frame.addEventListener(READY_EVENT, onReady);
    return (): void => frame.removeEventListener(READY_EVENT, onReady);
  }, [onReady]);
  return (
    <iframe
      ref={element}
      name={FRAME_NAME}
      title={t('wall.title')}
      src={address}
      allow="fullscreen"
      className={classes.frame}
      data-loading={onReady ? '' : undefined}
    />
  );
}

function Supervisor({ children }: { children: ReactNode }): ReactNode {
  const [shown, setShown] = useState<Attempt | null>(null);
  const isNew = (build?: Build): boolean =>
    build !== undefined && build.id !== (shown?.build ?? document.body.dataset.build);
  const { data: latest, dataUpdatedAt: started } = useQuery({
    queryKey: ['upgrade'],
    queryFn: fetchBuild,
    refetchInterval: ({ state }) => (isNew(state.data) ? ATTEMPT_MS : CHECK_MS),
    refetchIntervalInBackground: true,
  });

  const mustReload = isNew(latest) && !latest?.allowsFrames;
  useEffect(() => {
    if (mustReload) location.reload();
  }, [mustReload]);

  const attempt = latest?.allowsFrames && isNew(latest) ? { build: latest.id, started } : null;
  return (
    <>
      {shown ? <PageTitle title={t('wall.title')} /> : children}
      {[shown, attempt]
        .filter((one) => one !== null)
        .map((one) => (
          <Frame
            key={one.started}
            build={one.build}
            onReady={one === shown ? undefined : (): void => setShown(one)}
          />
        ))}
    </>
  );
}

/** The outermost page does all upgrades, so frames never nest. */
export function Upgrades({ children }: { children: ReactNode }): ReactNode {
  useOuterAddress();
  return isFramed() ? children : <Supervisor>{children}</Supervisor>;
}
