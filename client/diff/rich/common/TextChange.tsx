import { t } from 'i18next';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Token } from '../../../ui/highlight/protocol.ts';
import { codeOf } from '../../lines/Code.tsx';
import { rangesOf } from '../../search/find.ts';
import { type ComparedLine, compareLines } from './compare-lines.ts';
import classes from './rich.module.css';
import type { Pair } from './segments.ts';
import { useOpened } from './use-opened.ts';

const FIRST_LINES = 40;
const MORE_LINES = 500;

interface LineProps {
  line: ComparedLine;
  tokens?: readonly Token[];
  searchText?: string;
}

export function TextLine({ line, tokens = [], searchText = '' }: LineProps): ReactNode {
  const { kind, text, words } = line;
  const found = rangesOf(searchText, text);
  return (
    <samp className={classes.line} data-change={kind}>
      {codeOf({ text, tokens, words, found, showsWhitespace: false })}
    </samp>
  );
}

interface Props {
  texts: Pair<string>;
  /** Leaves out the lines that are the same on both sides. */
  onlyChanges?: boolean;
}

/** A unified diff of two texts. A long one starts at its first change, and counts the rest. */
export function TextChange({ texts: { left, right }, onlyChanges }: Props): ReactNode {
  const lines = useMemo(
    () => compareLines({ left, right }).filter(({ kind }) => !onlyChanges || kind !== 'context'),
    [left, right, onlyChanges],
  );
  const [more, setMore] = useState(0);
  const firstChange = lines.findIndex(({ kind }) => kind !== 'context');
  const lead = lines.length > FIRST_LINES ? firstChange - 2 : 0;
  const start = Math.max(0, lead - more);
  const end = Math.max(0, lead) + FIRST_LINES + more;

  function rest(others: readonly ComparedLine[]): ReactNode {
    if (others.length === 0) return null;
    const changed = others.filter(({ kind }) => kind !== 'context').length;
    const count = others.length;
    return (
      <button type="button" className={classes.more} onClick={() => setMore(more + MORE_LINES)}>
        {changed > 0 ? t('rich.moreChanged', { count, changed }) : t('rich.more', { count })}
      </button>
    );
  }

  return (
    <div>
      {rest(lines.slice(0, start))}
      {lines.slice(start, end).map((line) => (
        <TextLine key={`${line.left} ${line.right}`} line={line} />
      ))}
      {rest(lines.slice(end))}
    </div>
  );
}

interface FoldedProps {
  label: string;
  /** Whether it is open is remembered by this object. */
  texts: Pair<string>;
  /** Stands before the button. */
  children?: ReactNode;
}

/** The same, behind a button that says what it holds. */
export function FoldedText({ label, texts, children }: FoldedProps): ReactNode {
  const [isOpen, toggle] = useOpened(texts);
  return (
    <>
      <div className={classes.caption}>
        {children}
        <button type="button" aria-expanded={isOpen} onClick={toggle}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          {label}
        </button>
      </div>
      {isOpen && <TextChange texts={texts} />}
    </>
  );
}
