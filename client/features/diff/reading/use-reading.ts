import { useMemo, useState } from 'react';
import type { FileView } from '../../../../models/contracts/diffs.ts';
import type { FileReaders } from '../../../../models/contracts/reading.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';

type Mark = FileReaders['readBy'][string];

/** The user's read marks in a review. */
export interface Reading {
  isLoading: boolean;
  /** The latest version in which a file had been marked when the page opened, or 0. */
  lastVersion: number;
  /** A mark holds for as long as the file's content is the one that was read. */
  isRead(file: FileView): boolean;
  /** False if the user must log in first. */
  mark(file: FileView, read: boolean): boolean;
}

export function useReading(id: number, version: number): Reading {
  const user = useUser()?.id;
  const { data, failure } = useCall('GET /reviews/:id/files/readby', { params: { id } });
  /** Marks set or taken off on this page. They show at once, and go back if the call fails. */
  const [changes, setChanges] = useState(new Map<string, Mark | null>());

  return useMemo(() => {
    const stored = new Map<string, Mark>();
    for (const { depotFile, readBy } of data?.filesInfo ?? []) {
      const own = user && Object.hasOwn(readBy, user) && readBy[user];
      if (own) stored.set(depotFile, own);
    }

    function markOn({ depotFile }: FileView): Mark | null {
      const changed = changes.get(`${user} ${depotFile}`);
      return changed === undefined ? (stored.get(depotFile) ?? null) : changed;
    }

    function show({ depotFile }: FileView, shown: Mark | null): void {
      setChanges((known) => new Map(known).set(`${user} ${depotFile}`, shown));
    }

    function mark(file: FileView, read: boolean): boolean {
      if (!user) {
        askToLogIn();
        return false;
      }
      const before = markOn(file);
      show(file, read ? { version, digest: file.digest } : null);
      const name = read ? 'POST /reviews/:id/files/read' : 'POST /reviews/:id/files/unread';
      call(name, { params: { id }, body: { version, path: file.depotFile } }).catch(
        (error: unknown) => {
          show(file, before);
          reportFailure(error);
        },
      );
      return true;
    }

    return {
      isLoading: !data && !failure,
      lastVersion: Math.max(0, ...[...stored.values()].map((own) => own.version)),
      isRead: (file: FileView) => markOn(file)?.digest === file.digest,
      mark,
    };
  }, [id, version, user, data, failure, changes]);
}
