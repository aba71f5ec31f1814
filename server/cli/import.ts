import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { NewDepot } from '../../models/contracts/repositories/depots.ts';
import { depotNameFor } from '../../models/rules/repositories/depot-path.ts';
import type { Context } from '../core/context.ts';
import { BadRequest } from '../core/errors.ts';
import { Lifetime } from '../core/lifetime.ts';
import { parse } from '../core/parse.ts';
import type { SettingFlags } from '../core/settings/load-settings.ts';
import {
  checkLargeFiles,
  createDepot,
  loadDepot,
  removeFailedDepot,
} from '../features/repositories/index.ts';
import { asSystem, withStorageFlags } from './shared.ts';

const PROGRESS_MS = 1000;

async function importRepository(ctx: Context, given: string, name?: string): Promise<void> {
  // The path is made absolute, since a server with another working folder may run the task.
  const source = existsSync(given) ? resolve(given) : given;
  const input = parse(NewDepot, { source, name: name ?? depotNameFor(source) });
  const { task } = await createDepot(ctx, input);
  if (!task) throw new BadRequest('Give a path or URL to import from.');

  const watching = new Lifetime();
  watching.repeat(PROGRESS_MS, async () => {
    const progress = (await loadDepot(ctx, input.name).catch(() => null))?.progress;
    if (progress) console.error(`Importing… ${progress.percent}%`);
  });
  await ctx.app.queue.finish(task).finally(() => watching.end());

  const { error } = await loadDepot(ctx, input.name);
  if (error !== null) {
    await removeFailedDepot(ctx, input.name);
    throw new BadRequest(error);
  }
  const count = await ctx.db.changes.count({ depot: input.name, status: 'submitted' });
  console.log(`Imported ${count} changes into the depot ${input.name}.`);
  const missing = await checkLargeFiles(ctx, input.name);
  if (missing) console.error(missing);
}

export function importCommand(): Command {
  return withStorageFlags(new Command('import'))
    .description('Import a Git repository as a new depot')
    .argument('<source>', 'a path or URL')
    .option('--name <name>', "the depot's name (default: the repository's)")
    .action((source: string, flags: SettingFlags & { name?: string }) =>
      asSystem(flags, (ctx) => importRepository(ctx, source, flags.name)),
    );
}
