// Lines up two copies of a shared text by their characters' Yjs ids, which is exact where a diff
// would guess. `ours` is the copy that was typed in while apart, and `theirs` the shared one.
import * as Y from 'yjs';
import { splitLines } from '../repositories/diffs/diff-lines.ts';
import { type IdRange, rewritesOf } from './rewrites.ts';

export type Side = 'ours' | 'theirs';

/**
 * A run of characters in one line with the same history. `ours` and `theirs` say which copies show
 * it.
 */
export interface Piece extends Record<Side, boolean> {
  text: string;
  /** Only one copy ever had them. */
  isNew: boolean;
  /** The joined document shows them. */
  isPresent: boolean;
  /** A rewrite that one copy has not seen inserted or deleted them. */
  isRewritten: boolean;
  /** They stand where text of the stored file was deleted. */
  isReplacement: boolean;
}

interface Found {
  isKnown: boolean;
  /** Null if the copy does not show it. */
  text: string | null;
  /** How many characters are alike from there on. */
  length: number;
}

function findIn({ store }: Y.Doc, id: Y.ID): Found {
  if (id.clock >= Y.getState(store, id.client)) {
    return { isKnown: false, text: null, length: Number.POSITIVE_INFINITY };
  }
  const item = Y.getItem(store, id);
  const offset = id.clock - item.id.clock;
  const isShown = !item.deleted && item.content instanceof Y.ContentString;
  const text = isShown ? (item.content as Y.ContentString).str.slice(offset) : null;
  return { isKnown: true, text, length: item.length - offset };
}

function rewrittenOnlyIn(doc: Y.Doc, other: Y.Doc): IdRange[] {
  const seen = rewritesOf(other);
  return (
    [...rewritesOf(doc)]
      .flatMap(([name, ranges]) => (seen.has(name) ? [] : ranges))
      // Any client can write to the map.
      .filter(Array.isArray)
  );
}

/** `joined` is the text in a document that has the updates of both copies. */
export function piecesOf(joined: Y.Text, copies: Record<Side, Y.Doc>): Piece[] {
  const rewritten = [
    ...rewrittenOnlyIn(copies.ours, copies.theirs),
    ...rewrittenOnlyIn(copies.theirs, copies.ours),
  ];
  // Seeding a file is a rewrite too, so these are the characters that nobody typed.
  const stored = [...rewritesOf(copies.ours).values()]
    .map((ranges) => ranges?.[0])
    .filter((range) => Array.isArray(range));
  const pieces: Piece[] = [];
  let isReplacement = false;
  for (const item of Y.getTypeChildren(joined)) {
    const end = item.id.clock + item.length;
    for (let id = item.id; id.clock < end; ) {
      const [ours, theirs] = [findIn(copies.ours, id), findIn(copies.theirs, id)];
      const length = Math.min(end - id.clock, ours.length, theirs.length);
      const differs = (ours.text === null) !== (theirs.text === null);
      const overlaps = ([client, clock, count]: IdRange): boolean =>
        client === id.client && clock < id.clock + length && id.clock < clock + count;
      const isNew = !(ours.isKnown && theirs.isKnown);
      if (!isNew) isReplacement = item.deleted && (isReplacement || stored.some(overlaps));
      const fate = {
        ours: ours.text !== null,
        theirs: theirs.text !== null,
        isNew,
        isReplacement,
        isPresent: !item.deleted,
        isRewritten: differs && rewritten.some(overlaps),
      };
      const shown = (ours.text ?? theirs.text ?? '').slice(0, length);
      for (const text of splitLines(shown)) pieces.push({ text, ...fate });
      id = Y.createID(id.client, id.clock + length);
    }
  }
  return pieces;
}

export function textOf(pieces: readonly Piece[], isTaken: (piece: Piece) => boolean): string {
  return pieces.map((piece) => (isTaken(piece) ? piece.text : '')).join('');
}

export function textIn(side: Side, pieces: readonly Piece[]): string {
  return textOf(pieces, (piece) => piece[side]);
}

/** Who inserted or deleted a piece, if anyone did. */
export function changerOf({ ours, theirs, isNew }: Piece): Side | null {
  if (ours === theirs) return null;
  return ours === isNew ? 'ours' : 'theirs';
}

/**
 * Yjs orders two insertions at one place by chance. This moves new lines out of the way, so that
 * what the other side typed stays in its own line.
 */
function untangleInsertions(inserted: readonly Piece[], isAtLineStart: boolean): readonly Piece[] {
  const [first, second]: [Side, Side] = inserted[0]?.ours ? ['ours', 'theirs'] : ['theirs', 'ours'];
  const [earlier, later] = [textIn(first, inserted), textIn(second, inserted)];
  const belongsAbove = isAtLineStart && later.endsWith('\n') && !earlier.endsWith('\n');
  const belongsBelow = earlier.startsWith('\n') && later !== '' && !later.startsWith('\n');
  if (!belongsAbove && (!belongsBelow || (isAtLineStart && earlier.endsWith('\n'))))
    return inserted;
  return [
    ...inserted.filter((piece) => piece[second]).map((piece) => ({ ...piece, isPresent: false })),
    ...inserted.map((piece) => (piece[first] ? piece : { ...piece, [second]: false })),
  ];
}

function untangled(pieces: readonly Piece[]): Piece[] {
  const runs: (readonly Piece[])[] = [];
  let inserted: Piece[] = [];
  let isAtLineStart = true;
  for (const piece of pieces) {
    if (piece.isNew) inserted.push(piece);
    else {
      runs.push(untangleInsertions(inserted, isAtLineStart), [piece]);
      inserted = [];
      isAtLineStart = piece.text.endsWith('\n');
    }
  }
  return [...runs, untangleInsertions(inserted, isAtLineStart)].flat();
}

/** Cuts wherever both copies are at the start of a line. Most blocks are one line. */
export function blocksOf(pieces: readonly Piece[]): Piece[][] {
  const blocks: Piece[][] = [];
  const isAtLineStart = { ours: true, theirs: true };
  for (const piece of untangled(pieces)) {
    if (isAtLineStart.ours && isAtLineStart.theirs) blocks.push([]);
    blocks.at(-1)?.push(piece);
    if (piece.ours) isAtLineStart.ours = piece.text.endsWith('\n');
    if (piece.theirs) isAtLineStart.theirs = piece.text.endsWith('\n');
  }
  return blocks;
}
