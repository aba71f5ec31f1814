import { z } from 'zod';

export const Successor = z.object({ to: z.string().trim().min(1, 'Choose who takes over.') });

export const HandoverItem = z.object({
  kind: z.enum(['review', 'project', 'group', 'workflow', 'test', 'depot']),
  /** Both are null for something that the caller may not see. */
  id: z.string().nullable(),
  name: z.string().nullable(),
});
export type HandoverItem = z.infer<typeof HandoverItem>;

export const HandoverPreview = z.object({
  /** A review `losesReviewer` if the successor would be both its author and a required reviewer. */
  moves: z.array(HandoverItem.extend({ losesReviewer: z.boolean().optional() })),
  /** The private projects and restricted depots that the successor is let into, to do the work. */
  grants: z.array(HandoverItem),
  stays: z.array(HandoverItem.extend({ reason: z.enum(['needsSuper', 'noAccess']) })),
});
export type HandoverPreview = z.infer<typeof HandoverPreview>;
