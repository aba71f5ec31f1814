import { type ReactNode, useEffect, useState } from 'react';
import { useParams } from 'react-router';
import type { SharedEdit } from '../../../models/contracts/files/edits.ts';
import { useUser } from '../../api/session.ts';
import { useRoom } from '../../sync/rooms.ts';
import { LoadingState, Unloaded } from '../../ui/States.tsx';
import { EditSession } from './edit-session.ts';
import { Workbench } from './Workbench.tsx';

function Joined({ edit, user }: { edit: SharedEdit; user: string }): ReactNode {
  const { id, ending } = edit;
  const [session, setSession] = useState<EditSession | null>(null);

  useEffect(() => {
    const joined = new EditSession(id, user);
    setSession(joined);
    return (): void => joined.dispose();
  }, [id, user]);

  useEffect(() => {
    if (ending) void session?.end(ending);
    else session?.connect();
  }, [session, ending]);

  return session ? <Workbench edit={edit} session={session} /> : <LoadingState />;
}

export function EditPage(): ReactNode {
  const { id = '' } = useParams();
  const user = useUser();
  const room = useRoom('edit', id);
  if (!room.data || !user) return <Unloaded of={room} />;
  return <Joined key={`${id} ${user.id}`} edit={room.data.edit} user={user.id} />;
}
