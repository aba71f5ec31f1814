// How a commit's message says that it is a copy of another.

/** `name` is "change 12", or "the changes up to change 12" for several commits. */
export function cherryPickLine(name: string, commit: string): string {
  return `Cherry-picked from ${name} (commit ${commit}).`;
}

const BY_WAGGLE = /^Cherry-picked from (the changes up to )?change \d+ \(commit ([\da-f]+)\)\.$/gm;
const BY_GIT = /^()\(cherry picked from commit ([\da-f]+)\)$/gm;

/** The commits that a message says it copies. A range ends at its commit. */
export function copiedCommits(message: string): { commit: string; isRange: boolean }[] {
  return [...message.matchAll(BY_WAGGLE), ...message.matchAll(BY_GIT)].map(
    ([, range, commit = '']) => ({ commit, isRange: Boolean(range) }),
  );
}
