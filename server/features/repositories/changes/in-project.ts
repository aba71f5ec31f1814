import type { ProjectBranch } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import { pathMatcher, rootsOf } from '../../../../models/rules/people/branch-paths.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { loadProject } from '../../people/index.ts';
import { openScope, type Scope } from './scope.ts';

type Test = (change: Change) => Promise<boolean>;

/**
 * A change records only the first branch that it reached, so Git decides whether it is on another.
 */
async function testFor({ paths }: ProjectBranch, { info, depot, within }: Scope): Promise<Test> {
  const onPath = within && new Set(await depot.history(within.head, within.path));
  const takesAllOfIt = paths.every((line) => !line.startsWith('-') && line.endsWith('/...'));
  const holds = pathMatcher(paths);

  return async (change) => {
    const isLanded = change.status === 'submitted';
    if (change.depot !== info.name || (isLanded && onPath?.has(change.commit) === false))
      return false;
    if (isLanded && takesAllOfIt) return true;
    const place = { ...change, branch: (isLanded && within?.branch) || change.branch };
    const files = await depot.changedFiles(change.base, change.commit);
    return files.some(({ path }) => holds(toDepotFile(place, path)));
  };
}

/** A project may name paths that do not exist yet, or that the actor cannot read. */
function asNothing(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}

/** The depots that a project's changes are in, and a test for whether a change is the project's. */
export async function projectChangeFilter(
  ctx: Context,
  id: string,
): Promise<{ depots: string[]; keeps: Test }> {
  const depots: string[] = [];
  const tests: Test[] = [];
  for (const branch of loadProject(ctx, id).branches) {
    for (const root of rootsOf(branch.paths)) {
      const scope = await openScope(ctx, root).catch(asNothing);
      if (!scope) continue;
      depots.push(scope.info.name);
      tests.push(await testFor(branch, scope));
    }
  }
  async function keeps(change: Change): Promise<boolean> {
    for (const test of tests) if (await test(change)) return true;
    return false;
  }
  return { depots, keeps };
}
