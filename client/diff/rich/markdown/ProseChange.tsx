import { t } from 'i18next';
import { type ReactNode, useMemo } from 'react';
import { ParsedMarkdown } from '../../../ui/markdown/Markdown.tsx';
import type { Surroundings } from '../common/layout.ts';
import shared from '../common/rich.module.css';
import { mapPair, type Pair, SIDES } from '../common/segments.ts';
import { FoldedText, TextChange } from '../common/TextChange.tsx';
import type { Prose } from './blocks.ts';
import { elementsFor } from './elements.tsx';
import classes from './prose.module.css';
import { renderPair } from './render.ts';

const KINDS = { left: 'delete', right: 'add' } as const;

interface Props extends Surroundings {
  pair: Pair<Prose>;
}

/** A block before and after, and below it whatever changed that a rendering cannot show. */
export function ProseChange({ pair, file, change, sideways }: Props): ReactNode {
  const { left, right } = pair;
  const isSame = left?.text === right?.text;
  const { trees, hasSameWords } = useMemo(
    () => renderPair(isSame ? { ...pair, left: null } : pair),
    [pair, isSame],
  );
  const sources = useMemo(() => mapPair(pair, ({ text }) => text), [pair]);
  const elements = useMemo(() => elementsFor(file, change), [file, change]);
  if (!trees) return <TextChange texts={sources} />;

  function sourceNotes(): ReactNode {
    const unseen = { left: left?.unseen || null, right: right?.unseen || null };
    const hasUnseen = unseen.left !== unseen.right;
    const hasMarkup = left && right && left.markup !== right.markup;
    return (
      <>
        {(hasSameWords || hasUnseen) && (
          <>
            <div className={shared.caption}>{t('rich.unseen')}</div>
            <TextChange texts={hasSameWords ? sources : unseen} onlyChanges />
          </>
        )}
        {hasMarkup && !hasSameWords && <FoldedText label={t('rich.markup')} texts={sources} />}
      </>
    );
  }

  return (
    <>
      <div className={sideways && trees.left && trees.right ? shared.columns : undefined}>
        {SIDES.filter((side) => trees[side]).map((side) => (
          <div key={side} className={classes.prose} data-change={isSame ? 'context' : KINDS[side]}>
            <ParsedMarkdown text="" tree={trees[side]} components={elements} />
          </div>
        ))}
      </div>
      {!isSame && sourceNotes()}
    </>
  );
}
