// Starts programs for the server; see server/core/launch.ts. It must stay small, so it loads nothing else.
import { spawn } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { setPriority } from 'node:os';

/** @import { Order, Program, Report } from '../server/core/launch.ts' */

/** @type {Map<number, { readMore(): void, kill(): void }>} */
const running = new Map();

/**
 * @param {Report} message
 * @returns {void}
 */
function report(message) {
  if (process.connected) process.send?.(message);
}

/**
 * @param {number} id
 * @param {NodeJS.ErrnoException} error
 * @returns {void}
 */
function fail(id, { message, code }) {
  running.get(id)?.kill();
  running.delete(id);
  report({ type: 'failed', id, message, code });
}

/**
 * @param {number} id
 * @param {Program} program
 * @param {number} chunksAhead
 * @returns {void}
 */
function start(id, { command, args, env, cwd, input, inputFile, niceness }, chunksAhead) {
  const child = spawn(command, args, { env, cwd });
  child.on('error', (error) => fail(id, error));
  try {
    if (niceness && child.pid) setPriority(child.pid, niceness);
  } catch {
    // It has ended already, or the server itself runs at a lower priority.
  }

  // EPIPE is ignored: a program that quits before it has read its input reports by its exit code.
  child.stdin.on('error', () => undefined);
  if (inputFile === undefined) child.stdin.end(input);
  else {
    const file = createReadStream(inputFile).on('error', (error) => fail(id, error));
    file.pipe(child.stdin).on('close', () => file.destroy());
  }

  let unread = 0;
  child.stdout.on('data', (chunk) => {
    report({ type: 'output', id, chunk });
    if (++unread >= chunksAhead) child.stdout.pause();
  });
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    errors += text;
  });
  child.on('close', (code) => {
    if (running.delete(id)) report({ type: 'ended', id, code, errors });
  });

  running.set(id, {
    readMore() {
      unread -= chunksAhead;
      child.stdout.resume();
    },
    kill() {
      child.kill();
      child.stdout.destroy();
    },
  });
}

process.on('message', (/** @type {Order} */ order) => {
  try {
    if (order.type === 'start') start(order.id, order.program, order.chunksAhead);
    else running.get(order.id)?.[order.type]();
  } catch (error) {
    fail(order.id, /** @type {Error} */ (error));
  }
});

// A signal to the whole process group must not end this before the server has finished its work.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
process.on('disconnect', () => process.exit());
process.on('error', () => process.exit());
