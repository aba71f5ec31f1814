import { useEffect } from 'react';
import type { Searched } from '../../models/contracts/repositories/code.ts';
import { defineStore } from '../api/stores.ts';

/** A depot, at its default branch unless `rev` names another or a commit. */
export interface CodeScope {
  depot: string;
  rev?: string | undefined;
}

const scopes = defineStore(() => new Set<CodeScope>());

/** Has the palette search this code, for as long as the component is on screen. */
export function useCodeScope(depot: string | undefined, rev?: string): void {
  useEffect(() => {
    if (depot === undefined) return undefined;
    const scope = { depot, rev };
    scopes().add(scope);
    return (): void => void scopes().delete(scope);
  }, [depot, rev]);
}

export function codeScope(): CodeScope | undefined {
  const all = [...scopes()];
  return all.findLast(({ rev }) => rev) ?? all.at(-1);
}

export function searchAddress({ depot, rev }: CodeScope, q: string): string {
  const query = new URLSearchParams({ q, ...(rev && { rev }) });
  return `/depots/${encodeURIComponent(depot)}/search?${query}`;
}

/** Null for a commit that the file browser cannot show, such as one in the middle of a version. */
export function lineAddress(at: Searched, path: string, line: number): string | null {
  if (at.branch === null) return null;
  const names = [at.depot, at.branch, path].join('/').split('/').map(encodeURIComponent);
  return `/files/${names.join('/')}${at.change === null ? '' : `?v=@=${at.change}`}#l${line}`;
}
