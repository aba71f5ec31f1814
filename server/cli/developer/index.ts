import type { Command } from 'commander';
import { checkoutCommand } from './checkout.ts';
import { commentsCommand, replyCommand } from './comments.ts';
import { diffCommand } from './diff.ts';
import { listCommand } from './list.ts';
import { loginCommand } from './login.ts';
import { reviewCommand } from './review.ts';
import { showCommand } from './show.ts';
import { syncCommand } from './sync.ts';
import { approveCommand, commitCommand } from './verdicts.ts';
import { watchCommand } from './watch.ts';

export function developerCommands(): Command[] {
  return [
    loginCommand(),
    reviewCommand(),
    listCommand(),
    showCommand(),
    diffCommand(),
    commentsCommand(),
    replyCommand(),
    approveCommand(),
    commitCommand(),
    checkoutCommand(),
    syncCommand(),
    watchCommand(),
  ];
}
