// A review's commit message is read as a file, though it is in no tree.

/** Stands where a depot path would. Those begin with two slashes, so no file has this name. */
export const MESSAGE_FILE = '/COMMIT_MSG';

export function isMessageFile({ depotFile }: { depotFile: string }): boolean {
  return depotFile === MESSAGE_FILE;
}
