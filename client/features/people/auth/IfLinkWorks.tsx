import { type ReactNode, useState } from 'react';
import type { CallInput, CallReply } from '../../../../models/contracts/calls.ts';
import { useCall } from '../../../api/use-call.ts';
import { Unloaded } from '../../../ui/States.tsx';

type Check = 'GET /invitations/open/:token' | 'GET /password-resets/:token';

interface Props<Name extends Check> {
  name: Name;
  token: string;
  children(reply: CallReply<Name>): ReactNode;
}

/** Shows a mailed link's form, or why the link no longer works. */
export function IfLinkWorks<Name extends Check>({ name, token, children }: Props<Name>): ReactNode {
  // The form uses the link up, and must stay while it logs in.
  const [first, setFirst] = useState<CallReply<Name> | null>(null);
  const checked = useCall(name, first ? null : ({ params: { token } } as CallInput<Name>));
  if (checked.data && !first) setFirst(checked.data);
  return first ? children(first) : <Unloaded of={checked} />;
}
