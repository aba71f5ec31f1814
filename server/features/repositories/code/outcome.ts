import type { Outcome, Stop } from '../../../../models/contracts/repositories/code.ts';

const NOTES: Record<Stop, string> = {
  count: 'There are more matches than are listed.',
  time: 'The search took too long and was stopped, so there may be more matches.',
  unparsed: 'A file took too long to parse, so it was searched only for the word.',
};

export function outcomeOf(stopped: Stop | null): Outcome {
  return { stopped, note: stopped && NOTES[stopped] };
}
