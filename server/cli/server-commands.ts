import type { Command } from 'commander';
import { backupCommand, restoreCommand } from './backup.ts';
import { demoCommand } from './demo/command.ts';
import { doctorCommand } from './doctor.ts';
import { importCommand } from './import.ts';
import { serveCommand } from './serve.ts';
import { userCommand } from './user.ts';

export function serverCommands(): Command[] {
  return [
    serveCommand(),
    demoCommand(),
    importCommand(),
    userCommand(),
    backupCommand(),
    restoreCommand(),
    doctorCommand(),
  ];
}
