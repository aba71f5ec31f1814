import { Command } from 'commander';
import type { Context } from '../core/context.ts';
import { describeFullDisk } from '../core/free-space.ts';
import { loadSettings, type SettingFlags } from '../core/settings/load-settings.ts';
import { examine } from '../features/admin/index.ts';
import { onExisting, withStorageFlags } from './shared.ts';

function print(subject: string, problems: readonly string[]): void {
  console.log(`${problems.length === 0 ? 'ok  ' : 'FAIL'}  ${subject}`);
  for (const problem of problems) console.log(problem.replace(/^/gm, '      '));
  if (problems.length > 0) process.exitCode = 1;
}

async function report(ctx: Context): Promise<void> {
  for await (const { subject, problems } of examine(ctx)) print(subject, problems);
}

async function doctor(flags: SettingFlags): Promise<void> {
  try {
    await onExisting(flags, report);
  } catch (error) {
    // A full disk stops the database, and with it every other check.
    const full = await describeFullDisk(loadSettings(flags, process.env));
    if (full) print('Disk', [full]);
    throw error;
  }
}

export function doctorCommand(): Command {
  return withStorageFlags(new Command('doctor'))
    .description('Check the installation, and that Git and MongoDB agree')
    .action(doctor);
}
