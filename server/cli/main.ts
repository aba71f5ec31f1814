import { Command } from 'commander';
import { Refusal } from '../core/errors.ts';
import { packageVersion } from '../core/package.ts';
import { developerCommands } from './developer/index.ts';

const program = new Command('waggle')
  .description('Self-hosted code review for Git, where everything is live.')
  .version(packageVersion);

const commands = developerCommands();
// Loading the server takes most of a second, which a developer's command need not wait for.
if (!commands.some((command) => command.name() === process.argv[2])) {
  commands.unshift(...(await import('./server-commands.ts')).serverCommands());
}
for (const command of commands) program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  // A refusal says all there is to say. Anything else is a bug, and its stack helps to find it.
  console.error(error instanceof Refusal ? error.message : error);
  process.exitCode = 1;
}
