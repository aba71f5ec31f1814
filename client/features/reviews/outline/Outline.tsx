import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { OutlineSymbol } from '../../../../models/contracts/reviews/outline.ts';
import type { Version } from '../../../../models/contracts/reviews/reviews.ts';
import { findLine } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { useCall } from '../../../api/use-call.ts';
import type { Viewer } from '../../../diff/state/actions.ts';
import type { Sides } from '../../../diff/symbols/DiffNavigation.tsx';
import { Matches } from '../../../diff/symbols/Matches.tsx';
import type { PanelPage } from '../../../diff/symbols/pages.ts';
import shared from '../../../diff/symbols/symbols.module.css';
import { Unloaded } from '../../../ui/States.tsx';
import classes from './outline.module.css';

const SIGNS = { add: '+', edit: '~', delete: '−' };
const REASONS = ['language', 'size', 'time'] as const;

interface Props {
  review: number;
  number: number;
  version: Pick<Version, 'commit' | 'base'>;
  /** What the diff on screen compares, which may be less than the whole version. */
  sides: Sides;
  viewer: Viewer;
  onOpen(page: PanelPage): void;
}

function SymbolRow({
  path,
  symbol,
  ...props
}: Props & { path: string; symbol: OutlineSymbol }): ReactNode {
  const { version, sides, viewer, onOpen } = props;
  const { name, within, kind, action, line, callers, callerCount, isPartial } = symbol;
  const { store, files } = viewer;
  const inVersion = { depot: store.depot, rev: version.commit, path };

  /** In the diff if that shows its side, and else in the panel. */
  async function show(): Promise<void> {
    const isRemoved = action === 'delete';
    const rev = (isRemoved && version.base) || version.commit;
    const file = files.find((one) => one.path === path);
    const loaded = file && rev === sides[isRemoved ? 'left' : 'right'] && (await store.load(file));
    if (file && loaded) {
      store.goTo({
        file,
        index: findLine(loaded.lines, { [isRemoved ? 'leftLine' : 'rightLine']: line }),
      });
    } else onOpen({ ...inVersion, rev, kind: 'file', line });
  }

  const count = t(isPartial ? 'code.outline.callersAtLeast' : 'code.outline.callers', {
    count: callerCount,
  });
  return (
    <li className={classes.symbol} data-action={action}>
      <button type="button" onClick={show}>
        <span role="img" aria-label={t(`code.outline.actions.${action}`)}>
          {SIGNS[action]}
        </span>
        <code>
          {within && <span>{within}.</span>}
          {name}
          {kind === 'function' && <span>()</span>}
        </code>
      </button>
      {callerCount > 0 && (
        <details open={action === 'delete'}>
          <summary>{count}</summary>
          <Matches
            matches={callers}
            onPick={(use) => onOpen({ ...inVersion, kind: 'file', path: use.path, line: use.line })}
          />
        </details>
      )}
      {callerCount === 0 && action !== 'add' && !isPartial && <p>{t('code.outline.noCallers')}</p>}
      {(isPartial || callerCount > callers.length) && (
        <p>
          <button type="button" onClick={() => onOpen({ ...inVersion, kind: 'name', name })}>
            {t('code.outline.allReferences')}
          </button>
        </p>
      )}
    </li>
  );
}

/** The functions and types that a version adds, changes and removes. */
export function Outline(props: Props): ReactNode {
  const loaded = useCall('GET /reviews/:id/outline', {
    params: { id: props.review },
    query: { version: props.number },
  });
  if (!loaded.data) return <Unloaded of={loaded} />;
  const { files, skipped } = loaded.data;
  return (
    <div className={classes.outline}>
      <p className={shared.note}>{t(files.length > 0 ? 'code.byName' : 'code.outline.empty')}</p>
      {files.map(({ path, symbols }) => (
        <section key={path}>
          <h3>
            <bdi>{path}</bdi>
          </h3>
          <ul>
            {symbols.map((symbol) => (
              <SymbolRow
                key={`${symbol.action} ${symbol.line} ${symbol.name}`}
                {...props}
                path={path}
                symbol={symbol}
              />
            ))}
          </ul>
        </section>
      ))}
      {REASONS.map((reason) => {
        const paths = skipped.filter((one) => one.reason === reason).map(({ path }) => path);
        if (paths.length === 0) return null;
        return (
          <details key={reason} className={shared.note}>
            <summary>{t(`code.outline.skipped.${reason}`, { count: paths.length })}</summary>
            <bdi className={classes.paths}>{paths.join('\n')}</bdi>
          </details>
        );
      })}
    </div>
  );
}
