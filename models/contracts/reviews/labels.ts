import { z } from 'zod';
import { type CallTable, commaListOf, IdParams } from '../primitives.ts';
import { OneReview } from './review-calls.ts';

const MAX_LENGTH = 50;

const Label = z
  .string()
  .transform((name) => name.normalize('NFC').replace(/\s+/g, ' '))
  .refine((name) => [...name].length <= MAX_LENGTH, `A label has at most ${MAX_LENGTH} characters.`)
  .refine((name) => !/[\p{Cc}\p{Bidi_Control}]/u.test(name), 'A label has no control characters.')
  .refine(
    (name) => !/^[\s\p{Default_Ignorable_Code_Point}]+$/u.test(name),
    'A label must be visible.',
  );

/** Commas separate labels, as in `git push -o label=bug,ui`. Empty ones are left out. */
export const Labels = commaListOf(Label).transform((names) => names.filter((name) => name !== ''));

export const LabelEdit = z.object({
  labels: Labels,
  /** The labels that the caller saw. What others have added or removed since stays as they left it. */
  previous: Labels.optional(),
});
export type LabelEdit = z.infer<typeof LabelEdit>;

export const labelCalls = {
  'PUT /reviews/:id/labels': {
    summary: "Replace a review's labels",
    params: IdParams,
    body: LabelEdit,
    reply: OneReview,
  },
  'GET /labels': {
    summary: 'List the labels of the reviews that were updated last, the most used first',
    internal: true,
    reply: z.object({ labels: z.array(z.string()) }),
  },
} satisfies CallTable;
