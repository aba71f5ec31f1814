import { Command } from 'commander';
import { Refusal } from '../core/errors.ts';
import { packageVersion } from '../core/package.ts';
import { demoCommand } from './demo/command.ts';
import { importCommand } from './import.ts';
import { serveCommand } from './serve.ts';
import { userCommand } from './user.ts';

const program = new Command('waggle')
  .description('Self-hosted code review for Git, where everything is live.')
  .version(packageVersion)
  .addCommand(serveCommand())
  .addCommand(demoCommand())
  .addCommand(importCommand())
  .addCommand(userCommand());

try {
  await program.parseAsync();
} catch (error) {
  // A refusal says all there is to say. Anything else is a bug, and its stack helps to find it.
  console.error(error instanceof Refusal ? error.message : error);
  process.exitCode = 1;
}
