// Decides when two copies of a text that were edited separately cannot be merged by character.
import { changerOf, type Piece, type Side, textIn, textOf } from './pieces.ts';

/** Deleting fewer characters around someone's typing counts as a correction, not a conflict. */
const MIN_DELETED_CONTEXT = 8;

/** What a block becomes: both sides' changes, one side's lines, or a conflict. */
export type Verdict = 'joined' | Side | 'conflict';

/** Whether a side typed inside a passage that the other side deleted. */
function isOrphaned(side: Side, block: readonly Piece[]): boolean {
  const seen = block.filter((piece) => piece[side]);
  let start = 0;
  for (let end = 0; end <= seen.length; end++) {
    const next = seen[end];
    if (next && changerOf(next)) continue;
    const passage = seen.slice(start, end);
    const deleted = textOf(passage, ({ isNew }) => !isNew);
    const isDeleted = ({ isNew }: Piece): boolean => !isNew;
    const from = start === 0 ? 0 : passage.findIndex(isDeleted);
    const to = !next || next.text === '\n' ? passage.length : passage.findLastIndex(isDeleted);
    const isLong = deleted.length >= MIN_DELETED_CONTEXT || deleted.includes('\n');
    if (isLong && passage.slice(from, to).some(({ isNew }) => isNew)) return true;
    start = end + 1;
  }
  return false;
}

/** Whether both sides typed in place of the same text, so that their words would run together. */
function replaceSameText(block: readonly Piece[]): boolean {
  const replacers = block.map((piece) =>
    piece.isNew && piece.isReplacement ? changerOf(piece) : null,
  );
  return replacers.some((side, index) => side && (replacers[index + 1] ?? side) !== side);
}

/**
 * Two people may type in one line, as they could have live. Typing in a rewritten line conflicts.
 */
export function verdictOn(block: readonly Piece[]): Verdict {
  const changers = new Set(block.map(changerOf));
  if (!changers.has('ours') || !changers.has('theirs')) return 'joined';
  const [ours, theirs] = [textIn('ours', block), textIn('theirs', block)];
  const base = textOf(block, ({ isNew }) => !isNew);
  if (ours === theirs || ours === base) return 'theirs';
  if (theirs === base) return 'ours';
  const clashes =
    block.some(({ isRewritten }) => isRewritten) ||
    replaceSameText(block) ||
    isOrphaned('ours', block) ||
    isOrphaned('theirs', block);
  return clashes ? 'conflict' : 'joined';
}

/** Whether each side deleted lines that the other kept, as opposite choices in a conflict do. */
export function deleteEachOthers(blocks: readonly (readonly Piece[])[]): boolean {
  const deletesLines = (side: Side): boolean =>
    blocks.some((block) => block.every((piece) => !piece.isNew && !piece[side]));
  return deletesLines('ours') && deletesLines('theirs');
}
