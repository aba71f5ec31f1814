import { t } from 'i18next';
import { type ReactNode, useMemo } from 'react';
import { useColours } from '../../../ui/highlight/use-colours.ts';
import { type ComparedLine, compareLines } from '../common/compare-lines.ts';
import type { Layout, Piece, Section, Surroundings } from '../common/layout.ts';
import { type Comparing, mapPair, type Pair } from '../common/segments.ts';
import { FoldedText, TextChange, TextLine } from '../common/TextChange.tsx';
import { type Prose, readProse } from '../markdown/blocks.ts';
import { ProseChange } from '../markdown/ProseChange.tsx';
import { type CellPair, compareNotebooks, differs } from './compare-notebooks.ts';
import classes from './notebook.module.css';
import { OutputChange } from './OutputChange.tsx';
import type { NotebookCell } from './read-notebook.ts';

interface CodeProps {
  line: ComparedLine;
  sources: Pair<string>;
  language: string;
  searchText: string;
}

function CodeLine({ line, sources, language, searchText }: CodeProps): ReactNode {
  const side = line.right === null ? 'left' : 'right';
  const colours = useColours(`cell.${language}`, sources[side] ?? '');
  return <TextLine line={line} tokens={colours[line[side] ?? 0]} searchText={searchText} />;
}

function proseIfPossible(sources: Pair<string>): Pair<Prose> | null {
  try {
    return mapPair(sources, readProse);
  } catch {
    return null;
  }
}

function MarkdownCell({ sources, ...around }: { sources: Pair<string> } & Surroundings): ReactNode {
  const pair = useMemo(() => proseIfPossible(sources), [sources]);
  return pair ? <ProseChange pair={pair} {...around} /> : <TextChange texts={sources} />;
}

function Heading({ title, rest }: { title: string; rest: Pair<string> }): ReactNode {
  const isChanged = rest.left && rest.right && rest.left !== rest.right;
  const label = t(isChanged ? 'rich.notebook.metadataChanged' : 'rich.notebook.metadata');
  return (
    <div className={classes.cell}>
      <FoldedText label={label} texts={rest}>
        <strong>{title}</strong>
      </FoldedText>
    </div>
  );
}

function titleOf({ left, right }: CellPair): string {
  const { number, type } = right ?? (left as NotebookCell);
  if (left && right) return t('rich.notebook.cell', { number, type });
  return t(right ? 'rich.notebook.addedCell' : 'rich.notebook.removedCell', { number, type });
}

/** Each line of code is a row of its own, so that it takes comments. */
function sourcePieces(cell: CellPair, language: string): Piece[] {
  const contents = mapPair(cell, ({ source }) => source);
  const sources = mapPair(contents, ({ value }) => value);
  const { type } = cell.right ?? (cell.left as NotebookCell);
  if (type === 'markdown') {
    const draw: Piece['draw'] = (around) => <MarkdownCell sources={sources} {...around} />;
    return [{ ...contents, isChanged: differs(contents), draw }];
  }
  const colouring = { sources, language: type === 'code' ? language : 'txt' };
  return compareLines(sources).map((line) => ({
    ...mapPair(line, (at, side) => {
      const number = cell[side]?.sourceLines[at] ?? 0;
      return { first: number, last: number };
    }),
    isChanged: line.kind !== 'context',
    draw: ({ searchText }) => <CodeLine line={line} searchText={searchText} {...colouring} />,
  }));
}

function sectionOf(cell: CellPair, language: string): Section {
  const { left, right, change, rest } = cell;
  const heading: Piece = {
    left,
    right,
    isChanged: !left || !right,
    draw: () => <Heading title={titleOf(cell)} rest={rest} />,
  };
  const outputs = cell.outputs.map(
    (pair): Piece => ({
      ...pair,
      isChanged: differs(pair),
      draw: () => <OutputChange pair={pair} />,
    }),
  );
  return { change, pieces: [heading, ...sourcePieces(cell, language), ...outputs] };
}

export function notebookLayout(comparing: Comparing): Layout {
  const { notebooks, cells, rest } = compareNotebooks(comparing);
  const language = (notebooks.right ?? notebooks.left)?.language ?? '';
  const sections = cells.map((cell) => {
    comparing.checkTime();
    return sectionOf(cell, language);
  });
  const isChanged = rest.left !== rest.right;
  const own: Piece = {
    ...mapPair(notebooks, ({ metadata }) => metadata),
    isChanged,
    draw: () => <Heading title={t('rich.notebook.title')} rest={rest} />,
  };
  sections.push({ change: isChanged ? 'major' : 'none', isPinned: true, pieces: [own] });
  return { sections, context: 0, unit: 'cells', notes: [], undrawn: 0 };
}
