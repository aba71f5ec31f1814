import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Match, Stop } from '../../../models/contracts/repositories/code.ts';
import { codeOf } from '../lines/Code.tsx';
import classes from './symbols.module.css';

export function byFile<Found extends Match>(matches: readonly Found[]): [string, Found[]][] {
  const files = new Map<string, Found[]>();
  for (const match of matches) {
    if (!files.get(match.path)?.push(match)) files.set(match.path, [match]);
  }
  return [...files];
}

/** A line's number and its text, without the indentation. */
export function MatchText({ match: { line, text, ranges } }: { match: Match }): ReactNode {
  const indent = Math.min(text.length - text.trimStart().length, ranges[0]?.start ?? Infinity);
  const found = ranges.map(({ start, end }) => ({ start: start - indent, end: end - indent }));
  return (
    <>
      <span>{line}</span>
      <code>
        {codeOf({ text: text.slice(indent), tokens: [], words: [], found, showsWhitespace: false })}
      </code>
    </>
  );
}

export function StopNote({ stopped }: { stopped: Stop | null }): ReactNode {
  return stopped && <p className={classes.note}>{t(`code.stopped.${stopped}`)}</p>;
}

interface Props {
  matches: readonly (Match & { within?: string | null })[];
  onPick(match: Match): void;
}

export function Matches({ matches, onPick }: Props): ReactNode {
  return byFile(matches).map(([path, own]) => (
    <div key={path} className={classes.file}>
      <p>
        <bdi>{path}</bdi>
      </p>
      {own.map((match) => (
        <button
          key={match.line}
          type="button"
          className={classes.match}
          onClick={() => onPick(match)}
        >
          <MatchText match={match} />
          {match.within && <small>{match.within}</small>}
        </button>
      ))}
    </div>
  ));
}
