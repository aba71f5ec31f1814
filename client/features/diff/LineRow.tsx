import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { Annotations } from './Annotations.tsx';
import type { DiffActions } from './actions.ts';
import { Code } from './Code.tsx';
import classes from './diff.module.css';
import type { RowOf } from './rows.ts';

export function LineRow({ row, actions }: { row: RowOf<'line'>; actions: DiffActions }): ReactNode {
  const { file, line, index, loaded, annotations } = row;
  const colours = useSnapshot(loaded.colours);
  const side = line.right ? 'right' : 'left';
  const number = line[side] ?? 0;
  const lacksNewline = line.ending === '' && file.type === 'text';

  return (
    <>
      <div className={classes.line} data-kind={line.kind}>
        {/* Numbers and signs are drawn by CSS, which keeps them out of copied text. */}
        <button
          type="button"
          className={classes.gutter}
          aria-label={t(`diff.commentOn.${line.kind}`, { number })}
          onClick={() => actions.startComment(file, line)}
        >
          <span data-number={line.left} />
          <span data-number={line.right} />
          <span className={classes.sign} />
        </button>
        <code>
          <Code
            text={line.text}
            tokens={colours[side][number - 1] ?? []}
            words={loaded.wordsAt(index)}
          />
          {lacksNewline && <span className={classes.aside}>{t('diff.noNewline')}</span>}
        </code>
      </div>
      {annotations && <Annotations items={annotations} onLine />}
    </>
  );
}
