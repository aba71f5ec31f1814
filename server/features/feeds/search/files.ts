import type { SearchResult } from '../../../../models/contracts/feeds/search.ts';
import type { DepotInfo } from '../../../../models/contracts/repositories/depots.ts';
import {
  baseName,
  placeName,
  toDepotFile,
} from '../../../../models/rules/repositories/depot-path.ts';
import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';
import type { Context } from '../../../core/context.ts';
import { listDepots } from '../../repositories/index.ts';
import { filesOf, type ListedFile } from './file-lists.ts';
import type { SearchRequest } from './request.ts';

const RANKS = ['beginsName', 'inName', 'withFolder'] as const;
type Rank = (typeof RANKS)[number];

interface Match {
  depot: DepotInfo;
  path: string;
  rank: number;
}

/** The name must have one of the words. The others may be in the folders above it. */
function rankOf({ name, folder }: ListedFile, words: readonly string[]): Rank | null {
  if (!words.some((word) => name.includes(word))) return null;
  const others = words.filter((word) => !name.includes(word));
  if (others.length > 0) return others.every((word) => folder.includes(word)) ? 'withFolder' : null;
  return words.some((word) => name.startsWith(word)) ? 'beginsName' : 'inName';
}

async function bestIn(ctx: Context, depot: DepotInfo, sought: SearchRequest): Promise<Match[]> {
  const words = sought.words.map(({ text }) => ` ${text}`);
  const best: Record<Rank, string[]> = { beginsName: [], inName: [], withFolder: [] };
  for (const file of await filesOf(ctx, depot)) {
    const rank = rankOf(file, words);
    if (rank && best[rank].length < sought.max) best[rank].push(file.path);
    if (best.beginsName.length === sought.max) break;
  }
  return RANKS.flatMap((name, rank) => best[name].map((path) => ({ depot, path, rank })));
}

function present({ depot, path }: Match): SearchResult {
  const place = { depot: depot.name, branch: depot.defaultBranch };
  const id = toDepotFile(place, path);
  const title = baseName(path);
  return {
    kind: 'file',
    id,
    url: `/files/${namesIn(id).map(encodeURIComponent).join('/')}`,
    title,
    detail: placeName(place, path.slice(0, -title.length - 1)),
  };
}

export async function findFiles(ctx: Context, sought: SearchRequest): Promise<SearchResult[]> {
  const depots = (await listDepots(ctx)).filter(({ status }) => status === 'ready');
  const matches = await Promise.all(depots.map((depot) => bestIn(ctx, depot, sought)));
  return matches
    .flat()
    .sort((a, b) => a.rank - b.rank || a.path.length - b.path.length)
    .slice(0, sought.max)
    .map(present);
}
