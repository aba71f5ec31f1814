import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../../models/rules/repositories/depot-path.ts';
import type { Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { linkToLine } from '../navigation/links.ts';
import type { Move } from '../state/find-moves.ts';
import classes from './lines.module.css';

export function MoveLink({
  move,
  side,
  from,
}: {
  move: Move<FileView>;
  side: Side;
  from: FileView;
}): ReactNode {
  return (
    <a
      className={classes.origin}
      href={linkToLine(move.file, side === 'left' ? 'right' : 'left', move.line)}
      data-copy=""
    >
      {t(`diff.moved.${side}`, {
        context: move.file === from ? undefined : 'elsewhere',
        file: baseName(move.file.path),
        number: move.line,
      })}
    </a>
  );
}
