/** Which state of a path is meant. */
export type RevisionSpec =
  { kind: 'head' } | { kind: 'revision' | 'asOf' | 'inChange'; number: number };

const KINDS = { '': 'revision', '#': 'revision', '@': 'asOf', '@=': 'inChange' } as const;

/** Reads `3`, `#3`, `@120`, `@=120` or `head`. Null for anything else. */
export function parseRevision(text = ''): RevisionSpec | null {
  const spec = text.trim();
  if (/^(#?head)?$/i.test(spec)) return { kind: 'head' };
  const [, sign, digits] = /^(#|@=|@|)([1-9]\d{0,14})$/.exec(spec) ?? [];
  return digits ? { kind: KINDS[sign as keyof typeof KINDS], number: Number(digits) } : null;
}

/**
 * The part of a `v` parameter that also applies to other paths: a change, but not a file's
 * revision.
 */
export function changeSpecIn(v: string | undefined): string | undefined {
  return v?.trim().startsWith('@') ? v : undefined;
}
