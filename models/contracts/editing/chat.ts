import { z } from 'zod';
import {
  type CallTable,
  event,
  IdParams,
  MultilineText,
  Nothing,
  Paging,
  Time,
} from '../primitives.ts';

declare module '../rooms.ts' {
  interface Snapshots {
    /** By topic. The newest messages, oldest first. */
    chat: { messages: ChatMessage[] };
  }
}

export const ChatMessage = z.object({
  id: z.int(),
  /** `reviews/12`, or `edits/<id>` for an edit that has no review. */
  topic: z.string(),
  user: z.string(),
  body: z.string(),
  time: Time,
});
export type ChatMessage = z.infer<typeof ChatMessage>;

export const chatEvents = [
  event('chat.added', { message: ChatMessage }),
  event('chat.removed', { topic: z.string(), id: z.int() }),
] as const;

const MAX_LENGTH = 4000;

const NewMessage = z.object({
  body: MultilineText.trim()
    .min(1, 'Must not be empty.')
    .max(MAX_LENGTH, `Is longer than ${MAX_LENGTH} characters.`),
});
const OneMessage = z.object({ message: ChatMessage });

export const chatCalls = {
  'GET /reviews/:id/chat': {
    summary: "List a review's chat messages, newest first",
    params: IdParams,
    query: Paging,
    reply: z.object({ messages: z.array(ChatMessage) }),
  },
  'POST /reviews/:id/chat': {
    summary: "Write in a review's chat",
    params: IdParams,
    body: NewMessage,
    reply: OneMessage,
  },
  'POST /edits/:id/chat': {
    summary: "Write in an edit's chat, which is that of its review if it has one",
    params: z.object({ id: z.string().max(100) }),
    body: NewMessage,
    reply: OneMessage,
  },
  'DELETE /chat/:id': {
    summary: 'Erase your chat message or, as an administrator, any',
    params: IdParams,
    reply: Nothing,
  },
} satisfies CallTable;
