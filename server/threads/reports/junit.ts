import { shorten } from './shorten.ts';
import type { Failure } from './types.ts';
import type { Attributes, XmlVisitor } from './xml.ts';

const MAX_NAME = 200;
const MAX_MESSAGE = 500;
const MAX_DETAILS = 2000;
/** How much of a trace is searched for places. */
const MAX_TRACE = 16_000;
const MAX_FRAMES = 20;

/** Surefire's `flakyFailure` and `rerunFailure` are earlier attempts, and so are left out. */
const FAILING = ['failure', 'error'];
/** What some tools write in place of a message. */
const SAYS_NOTHING = /^(failed|failure|error|test failure)?\.?$/i;

/** `a.js:7`, .NET's `A.cs:line 7`, and Python's `"a.py", line 7`. */
const FRAME = /(?<![^\s"'(])([^\s"'()]{1,500}\.\w{1,10})(?::|:line |", line )(\d{1,9})/g;

function failureOf(test: Attributes, problem: Attributes, text: string): Failure {
  const trace = text.trim();
  const given = problem.message?.trim() ?? '';
  const [firstLine] = trace
    .replace(/^=== RUN .*\n/gm, '')
    .trim()
    .split('\n', 1);
  const message = (!SAYS_NOTHING.test(given) && given) || firstLine || given || problem.type || '';
  const frames = [...trace.matchAll(FRAME)].slice(0, MAX_FRAMES);
  return {
    name: shorten(test.name ?? '', MAX_NAME),
    suite: shorten(test.classname ?? '', MAX_NAME),
    message: shorten(message, MAX_MESSAGE),
    details: trace === message && message.length <= MAX_MESSAGE ? '' : shorten(trace, MAX_DETAILS),
    file: test.file ?? test.classname ?? null,
    frames: frames.map(([, file = '', line]) => ({ file, line: Number(line) })),
  };
}

/** Collects failed tests. JUnit XML has no specification, so no attribute is required. */
export function junitVisitor(onFailure: (failure: Failure) => void): XmlVisitor {
  // A suite that could not be loaded may hold its error without any test case.
  const holders: Attributes[] = [];
  const holds = (name?: string): boolean => name === 'testcase' || name === 'testsuite';
  let current: { problem: Attributes; text: string } | null = null;

  return {
    open(name, attributes, parents): void {
      if (holds(name)) holders.push(attributes);
      if (FAILING.includes(name) && holds(parents.at(-1))) {
        current = { problem: attributes, text: '' };
      }
    },
    text(text): void {
      if (current) current.text += text.slice(0, MAX_TRACE - current.text.length);
    },
    close(name): void {
      if (holds(name)) holders.pop();
      if (!current || !FAILING.includes(name)) return;
      onFailure(failureOf(holders.at(-1) ?? {}, current.problem, current.text));
      current = null;
    },
  };
}
