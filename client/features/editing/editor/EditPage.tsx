import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useParams } from 'react-router';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { LoadingState, Unloaded } from '../../../ui/States.tsx';
import { loadMonaco } from '../monaco/monaco.ts';
import { EditSession } from '../session/edit-session.ts';
import { useModule } from './use-module.ts';
import { Workbench } from './Workbench.tsx';

interface Props {
  edit: SharedEdit;
  user: string;
  onRestored(): void;
}

function Joined({ edit, user, onRestored }: Props): ReactNode {
  const { id } = edit;
  const hasEnded = edit.ending !== null;
  const [session, setSession] = useState<EditSession | null>(null);
  const startAnew = useEffectEvent(onRestored);

  useEffect(() => {
    const joined = new EditSession(id, user);
    setSession(joined);
    return (): void => joined.dispose();
  }, [id, user]);

  useEffect(() => {
    if (hasEnded) session?.end();
    else if (session?.hasEnded) startAnew();
    else session?.connect();
  }, [session, hasEnded]);

  return session ? <Workbench edit={edit} session={session} /> : <LoadingState />;
}

export function Editor({ id }: { id: string }): ReactNode {
  const user = useUser();
  const room = useRoom('edit', id);
  const isLoaded = useModule('monaco', loadMonaco) !== undefined;
  const [restores, setRestores] = useState(0);
  if (!room.data || !user) return <Unloaded of={room} />;
  if (!isLoaded) return <LoadingState />;
  return (
    <Joined
      key={`${id} ${user.id} ${restores}`}
      edit={room.data.edit}
      user={user.id}
      onRestored={() => setRestores(restores + 1)}
    />
  );
}

export function EditPage(): ReactNode {
  return <Editor id={useParams().id ?? ''} />;
}
