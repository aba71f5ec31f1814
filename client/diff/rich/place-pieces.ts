// Ties the pieces of a layout to the lines of the source diff, which comments, links and keys name.
import type { DiffLine, Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Piece, Section } from './common/layout.ts';
import { type Lines, SIDES } from './common/segments.ts';

/** All but `nth` are indexes into the diff's lines. */
export interface PlacedPiece {
  piece: Piece;
  section: Section;
  /** Its place among all pieces. */
  nth: number;
  /** The lines whose threads and cursor it shows. Each line has one owner. */
  owned: number[];
  /** What a comment on it is about: its new lines, or else its old ones. */
  first: number;
  last: number;
}

export interface Placement {
  pieces: PlacedPiece[];
  ownerOf: (PlacedPiece | undefined)[];
}

function indexesByNumber(lines: readonly DiffLine[], side: Side): number[] {
  const indexes: number[] = [];
  lines.forEach((line, index) => {
    indexes[line[side] ?? 0] = index;
  });
  return indexes;
}

/** A part takes a line from the whole. Where both are on one line, the first changed one has it. */
function takesFrom(owner: Piece | undefined, lines: Lines, side: Side): boolean {
  const held = owner?.[side];
  if (!held) return true;
  const narrower = held.last - held.first - (lines.last - lines.first);
  return narrower > 0 || (narrower === 0 && !owner.isChanged);
}

export function placePieces(sections: readonly Section[], lines: readonly DiffLine[]): Placement {
  const indexes = { left: indexesByNumber(lines, 'left'), right: indexesByNumber(lines, 'right') };
  const ownerOf: Placement['ownerOf'] = [];

  function claim(placed: PlacedPiece, side: Side): void {
    const span = placed.piece[side];
    if (!span) return;
    for (const index of indexes[side].slice(span.first, span.last + 1)) {
      // An unchanged line is the right side's, as it is for a comment.
      if (side === 'left' && lines[index]?.right) continue;
      if (takesFrom(ownerOf[index]?.piece, span, side)) ownerOf[index] = placed;
    }
  }

  const pieces = sections
    .flatMap((section) => section.pieces.map((piece) => ({ piece, section })))
    .map(({ piece, section }, nth): PlacedPiece => {
      const side = piece.right ? 'right' : 'left';
      const { first = 0, last = 0 } = piece[side] ?? {};
      const [from = 0, to = from] = [indexes[side][first], indexes[side][last]];
      return { piece, section, nth, owned: [], first: from, last: to };
    });
  for (const placed of pieces) for (const side of SIDES) claim(placed, side);

  // A line between two pieces goes with the one above.
  for (const index of lines.keys()) {
    ownerOf[index] ??= ownerOf[index - 1] ?? pieces[0];
    ownerOf[index]?.owned.push(index);
  }
  return { pieces, ownerOf };
}

/** The line at which the cursor stands on a piece. A piece that owns none cannot be reached. */
export function stopOf({ owned, last }: PlacedPiece): number | undefined {
  return owned.findLast((index) => index <= last) ?? owned[0];
}
