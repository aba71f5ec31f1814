/** So that advice works when it is pasted, whatever a branch is called. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./:@+=-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
