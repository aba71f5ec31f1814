import { useUser } from '../../../api/session.ts';
import { type Loaded, useCall } from '../../../api/use-call.ts';
import type { Account } from './parts.tsx';

export function useSignOn(id: string | undefined): Loaded<Account> {
  const isOwn = useUser()?.id === id;
  const loaded = useCall('GET /users/:id/sign-on', id === undefined ? null : { params: { id } });
  const { data, reload } = loaded;
  return { ...loaded, data: data && id !== undefined ? { ...data, id, isOwn, reload } : null };
}
