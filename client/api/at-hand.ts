// Replies that came before they were asked for. Only those that cannot go out of date belong here.
import type { CallInput, CallName, CallReply } from '../../models/contracts/calls.ts';
import { onAccessChange } from './access.ts';
import { urlOf } from './call.ts';

const replies = new Map<string, unknown>();

/** Gives what lets the reply go again. */
export function keepAtHand<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
  reply: CallReply<Name>,
): () => void {
  const url = urlOf(name, input);
  replies.set(url, reply);
  return () => {
    if (replies.get(url) === reply) replies.delete(url);
  };
}

export function atHand<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
): CallReply<Name> | undefined {
  return replies.get(urlOf(name, input)) as CallReply<Name> | undefined;
}

onAccessChange(() => replies.clear());
