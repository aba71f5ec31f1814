import { useCallback, useEffect, useMemo, useState } from 'react';
import type { CallInput, CallName, CallReply } from '../../models/contracts/calls.ts';
import { atHand } from './at-hand.ts';
import { call } from './call.ts';
import { asFailure, type Failure } from './failure.ts';
import { useUser } from './session.ts';

export interface Loaded<Data> {
  data: Data | null;
  failure: Failure | null;
  reload(): void;
}

interface Answer<Data> {
  request: string;
  data: Data | null;
  failure: Failure | null;
}

/**
 * Reads a call, unless `input` is null. It reads again, keeping the old reply meanwhile, after a
 * login and whenever `freshness` changes.
 */
export function useCall<Name extends Extract<CallName, `GET ${string}`>>(
  name: Name,
  input: CallInput<Name> | null,
  freshness: string | number = 0,
): Loaded<CallReply<Name>> {
  const request = JSON.stringify(input);
  const [answer, setAnswer] = useState<Answer<CallReply<Name>> | null>(null);
  const [reloads, setReloads] = useState(0);
  const occasion = `${useUser()?.id} ${freshness} ${reloads}`;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it serves the first occasion alone
  const early = useMemo(() => ({ occasion, data: input && atHand(name, input) }), [name, request]);
  const isAnswered = Boolean(early.data) && early.occasion === occasion;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new occasion is the reason to rerun
  useEffect(() => {
    const parsed: CallInput<Name> | null = JSON.parse(request);
    if (parsed === null || isAnswered) return undefined;
    let wanted = true;
    call(name, parsed).then(
      (data) => wanted && setAnswer({ request, data, failure: null }),
      (error: unknown) => wanted && setAnswer({ request, data: null, failure: asFailure(error) }),
    );
    return (): void => {
      wanted = false;
    };
  }, [name, request, occasion]);

  const reload = useCallback(() => setReloads((count) => count + 1), []);
  if (isAnswered || answer?.request !== request) {
    return { data: early.data ?? null, failure: null, reload };
  }
  return { data: answer.data, failure: answer.failure, reload };
}
