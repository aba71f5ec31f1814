import { z } from 'zod';
import { MAX_TOUR_STOPS } from '../constants.ts';
import {
  blankable,
  type CallTable,
  event,
  Id,
  IdParams,
  integerFrom,
  MultilineText,
} from '../primitives.ts';
import { CommentContext, Position } from './comments.ts';

const MAX_TEXT = 10_000;

const Side = z.enum(['left', 'right']);

/** A stop, where it was written. It holds no depot path, which would change with the branch. */
export const StoredStep = z.object({
  id: z.string(),
  /** From the root of the branch. */
  path: z.string(),
  context: CommentContext.pick({
    version: true,
    leftLine: true,
    rightLine: true,
    startLine: true,
    content: true,
  }),
  text: z.string(),
});
export type StoredStep = z.infer<typeof StoredStep>;

export const Tour = z.object({ review: z.int(), revision: z.int(), steps: z.array(StoredStep) });
export type Tour = z.infer<typeof Tour>;

/** `file`, `line`, `startLine` and `side` are as written, in `version`. */
export const Step = z.object({
  id: z.string(),
  file: z.string(),
  line: z.int().optional(),
  startLine: z.int().optional(),
  side: Side,
  version: z.int().optional(),
  text: z.string(),
  position: Position.optional(),
});
export type Step = z.infer<typeof Step>;

const Note = MultilineText.max(MAX_TEXT);

export const StepInput = z.object({
  file: z.string().min(1, 'Must not be empty.').max(4096),
  /** Without it, the stop is at the file as a whole. */
  line: blankable(Id),
  startLine: blankable(Id),
  /** `left` is a line of the version's base. */
  side: blankable(Side),
  version: blankable(Id),
  text: Note,
});
export type StepInput = z.infer<typeof StepInput>;

export const StepEdit = z.object({
  /** The note as the caller saw it. If it has changed since, the new `text` is refused. */
  note: z.object({ previous: z.string(), text: Note }).optional(),
  move: z.enum(['earlier', 'later']).optional(),
});
export type StepEdit = z.infer<typeof StepEdit>;

const summary = { revision: z.int(), count: z.int() };

declare module '../rooms.ts' {
  interface Snapshots {
    /** Stops are read over HTTP, since their positions depend on the version. */
    tour: { revision: number; count: number };
  }
}

export const tourEvents = [event('tour.updated', { review: z.int(), ...summary })] as const;

const query = z.object({ version: blankable(Id) });
const steps = z.array(StepInput).max(MAX_TOUR_STOPS);
const params = IdParams.extend({ step: z.string().max(100) });
const Steps = z.object({ steps: z.array(Step), revision: z.int() });
export type Steps = z.infer<typeof Steps>;

export const tourCalls = {
  'GET /reviews/:id/tour': {
    summary: "Read a review's tour, with the position of each stop in a version",
    params: IdParams,
    query,
    reply: Steps,
  },
  'PUT /reviews/:id/tour': {
    summary: "Replace a review's tour",
    params: IdParams,
    query,
    body: z.object({ steps, revision: blankable(integerFrom(0)) }),
    reply: Steps,
  },
  'POST /reviews/:id/tour/steps': {
    summary: 'Add stops to the end of a tour',
    internal: true,
    params: IdParams,
    query,
    body: z.object({ steps }),
    reply: Steps,
  },
  'PATCH /reviews/:id/tour/steps/:step': {
    summary: 'Reword or move one stop of a tour',
    internal: true,
    params,
    query,
    body: StepEdit,
    reply: Steps,
  },
  'POST /reviews/:id/tour/steps/:step/remove': {
    summary: 'Remove one stop of a tour, unless its note has changed',
    internal: true,
    params,
    query,
    body: z.object({ previous: z.string() }),
    reply: Steps,
  },
} satisfies CallTable;
