import { z } from 'zod';
import { type CallTable, IdParams } from '../primitives.ts';
import { CommentView } from './comments.ts';

const Comments = z.object({ comments: z.array(CommentView) });

export const assignmentCalls = {
  'GET /reviews/:id/agents': {
    summary: 'List the service accounts that can see a review',
    internal: true,
    params: IdParams,
    reply: z.object({ agents: z.array(z.string()) }),
  },
  'PUT /comments/:id/assignee': {
    summary: "Assign a review's thread to an agent, by its first comment",
    params: IdParams,
    body: z.object({ agent: z.string().min(1, 'Choose an agent.').max(64) }),
    reply: Comments,
  },
  'DELETE /comments/:id/assignee': {
    summary: 'Take a thread back from its agent',
    params: IdParams,
    reply: Comments,
  },
} satisfies CallTable;
