// The names of the IndexedDB databases that hold this browser's copies of edits.

/** By user too, or the next to log in here would send this one's typing as their own. */
export function offlineCopyName(id: string, user: string): string {
  return `waggle edit ${id} ${user}`;
}

/** The ids of the edits that a user has a copy of. */
export async function listOfflineCopies(user: string): Promise<string[]> {
  return (await indexedDB.databases()).flatMap(({ name = '' }) => {
    const id = name.split(' ')[2] ?? '';
    return name === offlineCopyName(id, user) ? [id] : [];
  });
}
