import { proxy, useSnapshot } from 'valtio';
import type { CodePage } from '../../../models/contracts/repositories/diffs.ts';
import { defineStore } from '../../api/stores.ts';

/** By depot, since its old files tend to share one code page. It lasts until the page is reloaded. */
const choices = defineStore(() => proxy<Partial<Record<string, CodePage>>>({}));

export function useChosenEncoding(depot: string): CodePage | undefined {
  return useSnapshot(choices())[`in ${depot}`];
}

export function chooseEncoding(depot: string, encoding: CodePage | undefined): void {
  choices()[`in ${depot}`] = encoding;
}
