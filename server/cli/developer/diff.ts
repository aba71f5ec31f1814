import type { Command } from 'commander';
import { hasCode } from '../../core/errors.ts';
import { download } from './api.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { paint, print } from './output.ts';
import { chooseReview, REVIEW_ARGUMENT } from './reference.ts';

const CONTROL_PICTURES = 0x2400;
const STYLES = { '+': 'green', '-': 'red', '@': 'dim', d: 'bold' } as const;

/** A terminal would obey a control character, and a reviewer must see it. */
function forTerminal(line: string): string {
  const visible = line.replace(/[^\P{Cc}\t]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\ufffd';
  });
  const style = STYLES[line[0] as keyof typeof STYLES];
  return style ? paint(style, visible) : visible;
}

function writeRaw(bytes: Buffer): void {
  process.stdout.on('error', (error) => {
    // As when `head` has read enough.
    if (!hasCode(error, 'EPIPE')) throw error;
  });
  process.stdout.write(bytes);
}

async function showDiff(reference: string | undefined, flags: ServerFlags): Promise<void> {
  const { login, review, version } = await chooseReview(reference, flags);
  const bytes = await download(login, `/reviews/${review.id}/v${version}.diff`);
  // `git apply` needs every byte as it is.
  if (!flags.json && !process.stdout.isTTY) return writeRaw(bytes);
  const diff = bytes.toString();
  const lines = flags.json ? [] : diff.replace(/\n$/, '').split('\n').map(forTerminal);
  print(flags, { review: review.id, version, diff }, lines);
}

export function diffCommand(): Command {
  return developerCommand('diff', "Print a review's diff", showDiff)
    .argument(...REVIEW_ARGUMENT)
    .option(...SERVER_OPTION);
}
