// Merges offline typing into the shared document, and marks where the two conflict.
import * as Y from 'yjs';
import { splitLines } from '../repositories/diffs/diff-lines.ts';
import { deleteEachOthers, type Verdict, verdictOn } from './clashes.ts';
import {
  asLines,
  CLOSING,
  CLOSINGS,
  DIVIDER,
  hasMarkers,
  OPENING,
  OPENINGS,
} from './conflict-markers.ts';
import { documentOf, updatesDuring } from './documents.ts';
import { blocksOf, changerOf, type Piece, piecesOf, textIn } from './pieces.ts';
import { rewriteText } from './rewrites.ts';
import type { TextChange } from './text-changes.ts';

const MARKERS = [...OPENINGS, DIVIDER, ...CLOSINGS];

function isShown(piece: Piece, verdict: Exclude<Verdict, 'conflict'>): boolean {
  if (verdict !== 'joined') return piece[verdict];
  return piece.isNew ? piece.ours || piece.theirs : piece.ours && piece.theirs;
}

/** Walks the merged text once, and collects the changes that insert conflict markers. */
class Repair {
  readonly changes: TextChange[] = [];
  hasConflict = false;
  readonly #markers: readonly string[];
  #offset = 0;
  /** What has been written of the current line. */
  #line = '';
  #isInConflict = false;
  /** Lines of ours that clash inside an earlier conflict. Conflicts do not nest, so they follow it. */
  #postponed = '';

  constructor(pieces: readonly Piece[]) {
    const isMarked = hasMarkers(textIn('ours', pieces)) || hasMarkers(textIn('theirs', pieces));
    this.#markers = isMarked ? MARKERS : [];
    // As in Git, neighbouring lines that differ are one hunk, which conflicts as a whole.
    let hunk: Piece[][] = [];
    for (const block of blocksOf(pieces)) {
      if (block.some(changerOf) && !this.#hasMarker(block)) hunk.push(block);
      else {
        this.#addHunk(hunk);
        this.#addHunk([block]);
        hunk = [];
      }
    }
    this.#addHunk(hunk);
    this.#addPostponed();
  }

  #hasMarker(block: readonly Piece[]): boolean {
    const lines = [...splitLines(textIn('ours', block)), ...splitLines(textIn('theirs', block))];
    return lines.some((line) => this.#markers.includes(line));
  }

  #addHunk(hunk: readonly Piece[][]): void {
    const verdicts = hunk.map(verdictOn);
    if (verdicts.includes('conflict') || deleteEachOthers(hunk)) this.#addConflict(hunk.flat());
    else {
      for (const [index, verdict] of verdicts.entries()) {
        if (verdict !== 'conflict') this.#show(hunk[index] ?? [], verdict);
      }
    }
    if (!this.#isInConflict) this.#addPostponed();
  }

  #addConflict(pieces: readonly Piece[]): void {
    const [ours, theirs] = [textIn('ours', pieces), textIn('theirs', pieces)];
    if (ours === theirs) {
      this.#show(pieces, 'theirs');
      return;
    }
    this.hasConflict = true;
    if (this.#isInConflict || this.#hasMarker(pieces)) {
      this.#show(pieces, 'theirs');
      const lines = splitLines(ours).filter((line) => !this.#markers.includes(line));
      this.#postponed += asLines(lines.join(''));
      return;
    }
    // Ours stays in place, since its typist may still be typing in it.
    this.#insertLines(OPENING);
    this.#show(pieces, 'ours');
    this.#insertLines(DIVIDER + asLines(theirs) + CLOSING);
  }

  #addPostponed(): void {
    if (this.#postponed !== '') this.#insertLines(OPENING + this.#postponed + DIVIDER + CLOSING);
    this.#postponed = '';
  }

  #show(pieces: readonly Piece[], verdict: Exclude<Verdict, 'conflict'>): void {
    for (const piece of pieces) {
      const start = this.#offset;
      const isWanted = isShown(piece, verdict);
      if (piece.isPresent) this.#offset += piece.text.length;
      if (isWanted) this.#follow(piece.text);
      if (isWanted === piece.isPresent) continue;
      this.changes.push({ start, end: this.#offset, text: isWanted ? piece.text : '' });
    }
  }

  #insertLines(lines: string): void {
    const text = this.#line === '' ? lines : `\n${lines}`;
    this.changes.push({ start: this.#offset, end: this.#offset, text });
    for (const line of splitLines(text)) this.#follow(line);
  }

  #follow(written: string): void {
    this.#line += written;
    if (!written.endsWith('\n')) return;
    if (OPENINGS.includes(this.#line)) this.#isInConflict = true;
    if (CLOSINGS.includes(this.#line)) this.#isInConflict = false;
    this.#line = '';
  }
}

export interface LateMerge {
  /** What it did to the shared document. */
  updates: Uint8Array[];
  /** The keys of the texts that it changed, and of those that got a conflict. */
  changed: string[];
  conflicts: string[];
}

/** Brings into `shared` what was typed in `late`, judged against the text that it was typed on. */
export function mergeLate(shared: Y.Doc, late: Y.Doc, keys: readonly string[]): LateMerge {
  const copies = { ours: late, theirs: documentOf([Y.encodeStateAsUpdate(shared)]) };
  const differs = (key: string): boolean =>
    shared.getText(key).toString() !== copies.theirs.getText(key).toString();
  const conflicts: string[] = [];
  const updates = updatesDuring(shared, () => {
    Y.applyUpdate(shared, Y.encodeStateAsUpdate(late, Y.encodeStateVector(shared)));
    for (const key of keys.filter(differs)) {
      const text = shared.getText(key);
      const { changes, hasConflict } = new Repair(piecesOf(text, copies));
      rewriteText(text, changes);
      if (hasConflict) conflicts.push(key);
    }
  });
  return { updates, changed: keys.filter(differs), conflicts };
}
