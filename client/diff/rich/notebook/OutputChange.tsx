import { t } from 'i18next';
import { type ReactNode, useMemo, useState } from 'react';
import type { Side } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { svgSource } from '../../state/pictures.ts';
import shared from '../common/rich.module.css';
import { mapPair, type Pair, SIDES } from '../common/segments.ts';
import { FoldedText, TextChange } from '../common/TextChange.tsx';
import { differs } from './compare-notebooks.ts';
import classes from './notebook.module.css';
import type { Output } from './read-notebook.ts';

const SVG = 'image/svg+xml';
const KINDS = { left: 'delete', right: 'add' } as const;

function Picture({ output, side }: { output: Output; side: Side | null }): ReactNode {
  const [isBroken, setBroken] = useState(false);
  const { type, value, label } = output;
  const source = useMemo(
    () => (type === SVG ? svgSource(value) : `data:${type};base64,${value.replace(/\s/g, '')}`),
    [type, value],
  );
  const name = side ? t(`diff.image.${side}`) : label;
  return (
    <div className={classes.picture} data-change={side ? KINDS[side] : 'context'}>
      {isBroken ? (
        t('diff.image.broken', { name })
      ) : (
        <img src={source} alt={name} onError={() => setBroken(true)} />
      )}
    </div>
  );
}

function statusOf(pair: Pair<Output>): 'added' | 'removed' | 'changed' | 'same' {
  if (!pair.left || !pair.right) return pair.left ? 'removed' : 'added';
  return differs(pair) ? 'changed' : 'same';
}

/** One form of an output, before and after. Nothing in it runs or loads. */
export function OutputChange({ pair }: { pair: Pair<Output> }): ReactNode {
  const texts = useMemo(() => mapPair(pair, ({ value }) => value), [pair]);
  const { left, right } = pair;
  const { label, kind, type } = right ?? (left as Output);
  const status = statusOf(pair);
  const name = <span>{t(`rich.notebook.output.${status}`, { label })}</span>;

  if (kind === 'other' || (left && left.kind !== kind)) {
    return (
      <FoldedText label={t('rich.notebook.notRun')} texts={texts}>
        {name}
      </FoldedText>
    );
  }
  const sides = SIDES.filter((side) => pair[side] && (status !== 'same' || side === 'right'));
  return (
    <>
      <div className={shared.caption}>{name}</div>
      {kind === 'text' ? (
        <TextChange texts={texts} />
      ) : (
        <div className={sides.length > 1 ? shared.columns : undefined}>
          {sides.map((side) => (
            <Picture
              key={side}
              output={pair[side] as Output}
              side={status === 'same' ? null : side}
            />
          ))}
        </div>
      )}
      {type === SVG && status !== 'same' && <FoldedText label={t('rich.source')} texts={texts} />}
    </>
  );
}
