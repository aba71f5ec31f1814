import { LRUCache } from 'lru-cache';
import type { SearchResult } from '../../../../models/contracts/feeds/search.ts';
import {
  excerptOf,
  holdsAll,
  spacedWords,
  type Word,
} from '../../../../models/rules/feeds/search-words.ts';
import { knowsProject } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { listUsers } from '../../people/index.ts';
import type { SearchRequest } from './request.ts';

interface Named {
  id: string;
  name: string;
  description?: string;
}

const MAX_KEPT_LETTERS = 4_000_000;

/** Each keystroke searches all names, so their words are cached. */
const spacedTexts = new LRUCache<string, string>({
  maxSize: MAX_KEPT_LETTERS,
  sizeCalculation: (spaced, text) => spaced.length + text.length,
  memoMethod: spacedWords,
});

function hasWords(text: string, words: readonly Word[]): boolean {
  const spaced = spacedTexts.memo(text);
  return words.every((word) => spaced.includes(` ${word.text}`));
}

/** Those that match by name come before those that need their description. */
function findNamed(
  kind: 'project' | 'group' | 'user',
  all: readonly Named[],
  { words, max }: SearchRequest,
): SearchResult[] {
  const found = all.filter(({ id, name, description = '' }) =>
    hasWords(`${id} ${name} ${description}`, words),
  );
  const byName = found.filter(({ id, name }) => holdsAll(`${id} ${name}`, words));
  return [...new Set([...byName, ...found])].slice(0, max).map(({ id, name, description }) => ({
    kind,
    id,
    url: `/${kind}s/${encodeURIComponent(id)}`,
    title: name || id,
    detail: excerptOf(description ?? '', words),
  }));
}

export function findProjects({ actor }: Context, sought: SearchRequest): SearchResult[] {
  const known = actor.directory.liveProjects.filter(({ id }) => knowsProject(actor, id));
  return findNamed('project', known, sought);
}

export function findGroups({ actor }: Context, sought: SearchRequest): SearchResult[] {
  return findNamed('group', [...actor.directory.groups.values()], sought);
}

export async function findPeople(ctx: Context, sought: SearchRequest): Promise<SearchResult[]> {
  const people = (await listUsers(ctx)).map(({ id, fullName }) => ({ id, name: fullName }));
  return findNamed('user', people, sought);
}
