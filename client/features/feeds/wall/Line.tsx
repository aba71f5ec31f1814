import type { ReactNode } from 'react';
import { Trans } from 'react-i18next';
import classes from './lists.module.css';

/** A sentence on one line. Its names, each in a `bdi`, are cut to fit, and its verb never is. */
export function Line({ children }: { children: ReactNode }): ReactNode {
  return <p className={classes.line}>{children}</p>;
}

/** `Trans` empties a plain element, but leaves a component its own content. */
function Name({ text }: { text: string }): ReactNode {
  return <bdi>{text}</bdi>;
}

interface Props {
  text: 'wall.waiting.turn' | 'wall.together.presenting' | 'wall.together.pairing';
  names: string;
  count?: number;
}

export function WithNames({ text, names, count }: Props): ReactNode {
  return <Trans i18nKey={text} count={count} components={{ names: <Name text={names} /> }} />;
}
