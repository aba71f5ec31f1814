import { t } from 'i18next';
import type { CSSProperties, ReactNode } from 'react';
import { extensionOf } from '../../../models/rules/repositories/code/grammars.ts';
import { familyOf } from '../../../models/rules/repositories/code/names.ts';
import { useCall } from '../../api/use-call.ts';
import { ColouredCode } from '../../ui/highlight/ColouredCode.tsx';
import { LastChange, useBlame } from './Blame.tsx';
import type { PanelPage } from './pages.ts';
import classes from './symbols.module.css';
import type { Pointed } from './use-pointed.ts';

const WIDTH_PX = 520;
const ROOM_PX = 260;

interface Props<Target> {
  pointed: Pointed & Target;
  onOpen(...pages: PanelPage[]): void;
}

function Floating({ box, children }: { box: DOMRect; children: ReactNode }): ReactNode {
  const { clientWidth, clientHeight } = document.documentElement;
  // It reaches from the name towards the wider side, so that the pointer can cross to it.
  const isOnLeft = box.left < clientWidth / 2;
  const side = isOnLeft ? { left: box.left } : { right: clientWidth - box.right };
  const room = (isOnLeft ? clientWidth - box.left : box.right) - 8;
  const fitsBelow = box.bottom + ROOM_PX < clientHeight;
  const edge = fitsBelow ? { top: box.bottom + 2 } : { bottom: clientHeight - box.top + 2 };
  const style: CSSProperties = { maxWidth: Math.min(WIDTH_PX, room), ...side, ...edge };
  return (
    <section className={classes.card} style={style} aria-label={t('code.card')} data-code-card>
      {children}
    </section>
  );
}

/** A name without a definition gets none, since most are local. A finger has no other way in. */
function NameCard({ pointed, onOpen }: Props<{ name: string }>): ReactNode {
  const { depot, rev, path, name, box, isTapped } = pointed;
  const input = { params: { name: depot }, query: { name, rev, path, references: false } };
  const { data } = useCall('GET /depots/:name/symbols', familyOf(path) ? input : null);
  const [first, ...others] = data?.definitions ?? [];
  if (!first && !isTapped) return null;
  const list: PanelPage = { kind: 'name', depot, rev, path, name };
  return (
    <Floating box={box}>
      {first && (
        <pre>
          <ColouredCode language={extensionOf(first.path)} text={first.opening} />
        </pre>
      )}
      <footer>
        {first && (
          <button
            type="button"
            onClick={() =>
              onOpen(list, { kind: 'file', depot, rev, path: first.path, line: first.line })
            }
          >
            <bdi>{`${first.path}:${first.line}`}</bdi>
          </button>
        )}
        <button type="button" onClick={() => onOpen(list)}>
          {t('code.references')}
        </button>
        <span>
          {others.length > 0 ? t('code.others', { count: others.length }) : t('code.byNameShort')}
        </span>
      </footer>
    </Floating>
  );
}

function LineCard({ pointed, onOpen }: Props<{ line: number }>): ReactNode {
  const { depot, rev, path, line, box } = pointed;
  const { data } = useBlame(pointed);
  if (!data) return null;
  return (
    <Floating box={box}>
      <LastChange of={data[line - 1]} />
      <footer>
        <button
          type="button"
          onClick={() => onOpen({ kind: 'file', depot, rev, path, line, hasBlame: true })}
        >
          {t('code.blame.file')}
        </button>
      </footer>
    </Floating>
  );
}

export function Card({ pointed, onOpen }: Props<unknown>): ReactNode {
  return 'name' in pointed ? (
    <NameCard pointed={pointed} onOpen={onOpen} />
  ) : (
    <LineCard pointed={pointed} onOpen={onOpen} />
  );
}
