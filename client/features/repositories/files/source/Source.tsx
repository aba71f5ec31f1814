import { t } from 'i18next';
import {
  type CSSProperties,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from 'react';
import { useLocation, useNavigate } from 'react-router';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { Place } from '../../../../../models/contracts/repositories/files.ts';
import { baseName } from '../../../../../models/rules/repositories/depot-path.ts';
import {
  hashOfSpan,
  parseLineSpan,
  spanBetween,
} from '../../../../../models/rules/repositories/diffs/line-spans.ts';
import { codeOf } from '../../../../diff/lines/Code.tsx';
import { useCodeSelection } from '../../../../diff/lines/use-code-selection.ts';
import { useColours } from '../../../../ui/highlight/use-colours.ts';
import { Problem } from '../../../../ui/States.tsx';
import { Blame, useAuthors } from './Blame.tsx';
import { FileNavigation } from './FileNavigation.tsx';
import type { Find } from './Find.tsx';
import classes from './source.module.css';

const LINE_HEIGHT_PX = 20;
const OVERSCAN_PX = 800;

/** The room above a line that is scrolled to: the bar, and a few lines before it. */
const LEAD_PX = 140;

interface Props {
  place: Place;
  text: string;
  lines: readonly string[];
  annotated: boolean;
  find: Find;
}

/** A file's lines. Only those near the window are drawn, so its length does not matter. */
export function Source({ place, text, lines, annotated, find }: Props): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  useCodeSelection(root);
  const list = useRef<VirtuosoHandle>(null);
  const { search, hash } = useLocation();
  const navigate = useNavigate();
  const colours = useColours(baseName(place.path), text);
  const authors = useAuthors(annotated ? place : null);
  const span = parseLineSpan(hash);
  const clicked = useRef<string | null>(null);
  const [isLaidOut, setLaidOut] = useState(false);
  const linked = span && isLaidOut ? Math.min(span.first, lines.length) - 1 : null;

  useEffect(() => {
    // A line that was just clicked is where the reader wants it.
    if (linked !== null && clicked.current !== hash) {
      list.current?.scrollToIndex({ index: linked, offset: -LEAD_PX });
    }
    clicked.current = null;
  }, [linked, hash]);

  const { current: found } = find;
  useEffect(() => {
    if (found) list.current?.scrollToIndex({ index: found.index, offset: -LEAD_PX });
  }, [found]);

  function select(event: MouseEvent, line: number): void {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    clicked.current = hashOfSpan(spanBetween(event.shiftKey && span ? span.first : line, line));
    void navigate({ search, hash: clicked.current }, { replace: true, preventScrollReset: true });
  }

  function row(index: number, content: string): ReactNode {
    const line = index + 1;
    const isLinked = span !== null && span.first <= line && line <= span.last;
    return (
      <div className={classes.line} data-line={line} data-linked={isLinked || undefined}>
        {annotated && <Blame authors={authors.data} index={index} />}
        {/* biome-ignore lint/a11y/useAnchorContent: its number is drawn by CSS, to stay out of copies */}
        <a
          className={classes.number}
          href={`#l${line}`}
          tabIndex={-1}
          aria-label={t('files.line', { line })}
          data-number={line}
          onClick={(event) => select(event, line)}
        />
        <code data-sides="right">
          {codeOf({
            text: content,
            tokens: colours[index] ?? [],
            words: [],
            found: found?.index === index ? [found] : [],
            showsWhitespace: false,
          })}
        </code>
      </div>
    );
  }

  // The page has its length from the first paint, so that it can be scrolled to any line.
  const minHeight = lines.length * LINE_HEIGHT_PX;
  const style = { minHeight, '--digits': String(lines.length).length } as CSSProperties;
  return (
    <div ref={root} className={classes.source} style={style}>
      {authors.failure && <Problem>{authors.failure.message}</Problem>}
      <Virtuoso
        ref={list}
        useWindowScroll
        data={lines}
        defaultItemHeight={LINE_HEIGHT_PX}
        increaseViewportBy={OVERSCAN_PX}
        itemContent={row}
        itemsRendered={(items) => items.length > 0 && setLaidOut(true)}
      />
      <FileNavigation root={root} place={place} current={lines[found?.index ?? linked ?? -1]} />
    </div>
  );
}
