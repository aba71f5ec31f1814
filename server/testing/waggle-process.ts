import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../core/package.ts';

const BIN = join(packageRoot, 'scripts', 'waggle.js');

/** The built `waggle` command, as a process of its own. */
export class WaggleProcess {
  readonly child;
  readonly exited: Promise<number | null>;
  output = '';

  constructor(args: string[], env = {}, bin = BIN) {
    const { WAGGLE_MONGOD, PATH, HOME } = process.env;
    this.child = spawn(process.execPath, [bin, ...args], {
      env: { WAGGLE_MONGOD, PATH, HOME, ...env },
    });
    this.exited = once(this.child, 'close').then(([code]) => code);
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.on('data', (chunk) => {
        this.output += chunk;
      });
    }
  }

  /** Runs a command to its end. */
  static async run(args: string[], env = {}, input = '') {
    const command = new WaggleProcess(args, env);
    command.child.stdin.end(input);
    return { code: await command.exited, output: command.output };
  }

  /** Waits until the output matches, and returns the match. */
  async printed(pattern: RegExp) {
    const ended = this.exited.then(() => 'ended');
    while (!pattern.test(this.output)) {
      const outcome = await Promise.race([once(this.child.stdout, 'data'), ended]);
      if (outcome === 'ended' && !pattern.test(this.output)) throw new Error(this.output);
    }
    return pattern.exec(this.output);
  }

  /** The link that a server prints once it is running. */
  async link() {
    return new URL((await this.printed(/(http:\S+)\n/))[1]);
  }

  stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    return this.exited;
  }
}
