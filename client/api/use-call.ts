import { useCallback, useEffect, useState } from 'react';
import type { CallInput, CallName, CallReply } from '../../models/contracts/calls.ts';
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

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new occasion is the reason to rerun
  useEffect(() => {
    const parsed: CallInput<Name> | null = JSON.parse(request);
    if (parsed === null) return undefined;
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
  const current = answer?.request === request ? answer : null;
  return { data: current?.data ?? null, failure: current?.failure ?? null, reload };
}
