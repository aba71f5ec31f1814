import { useMemo, useState } from 'react';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { ReadMark } from '../../../../models/contracts/reviews/reading.ts';
import { isMessageFile } from '../../../../models/rules/repositories/diffs/message-file.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import type { ReadMarks } from '../../../diff/state/actions.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { applyToTopic } from '../../../sync/saved-drafts.ts';

/** The user's read marks in a review. */
interface Reading extends ReadMarks {
  isLoading: boolean;
}

/** `message` is the commit message as it is now, since it can change while the files stay. */
export function useReading(id: number, version: number, message?: FileView): Reading {
  const user = useUser()?.id;
  const topic = `reviews/${id}` as const;
  const { data, failure } = useRoom('desk', topic);
  const marks = data?.marks;
  /** Marks on their way to the server. They show at once, and go back if the call fails. */
  const [changes, setChanges] = useState(new Map<string, ReadMark | null>());

  return useMemo(() => {
    const stored = new Map(marks?.map((own) => [own.depotFile, own]));

    const current = (file: FileView): FileView => (isMessageFile(file) && message) || file;

    function markOn({ depotFile }: FileView): ReadMark | null {
      const changed = changes.get(depotFile);
      return changed === undefined ? (stored.get(depotFile) ?? null) : changed;
    }

    async function store(own: ReadMark, read: boolean): Promise<void> {
      const { depotFile: path, digest } = own;
      const shown = read ? own : null;
      setChanges((known) => new Map(known).set(path, shown));
      const name = read ? 'POST /reviews/:id/files/read' : 'POST /reviews/:id/files/unread';
      await call(name, {
        params: { id },
        body: { version, path, digest: digest ?? undefined },
      }).then(
        () => applyToTopic(topic, { type: 'file.marked', data: { mark: own, read } }),
        reportFailure,
      );
      // A later click on the same file stays shown.
      setChanges(
        (known) => new Map([...known].filter(([one, now]) => one !== path || now !== shown)),
      );
    }

    function mark(file: FileView, read: boolean): boolean {
      if (!user) {
        askToLogIn();
        return false;
      }
      const { depotFile, digest, changeDigest = '' } = current(file);
      void store({ review: id, user, depotFile, version, digest, changeDigest }, read);
      return true;
    }

    /** A mark holds while the version changes the file as it did when it was read. */
    function isRead(file: FileView): boolean {
      const own = markOn(file);
      return own?.digest === current(file).digest && own.changeDigest === file.changeDigest;
    }

    return {
      isLoading: !marks && !failure,
      isRead,
      mark,
    };
  }, [id, topic, version, message, user, marks, failure, changes]);
}
