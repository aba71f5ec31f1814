import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { trailersOf, withTrailers } from './trailers.ts';

describe('the trailers of a message', () => {
  it.each([
    'Fix: a title is no trailer',
    'Title\n\nKey: value\nOther-Key: a long\n  value',
    'Title\n\nKey: value\n\nProse at the end.',
    'Title\n\nProse, and then\nKey: value',
    'Title\n\n[a note]\nSigned-off-by: A <a@example.org>',
  ])('are those that Git finds in %j', (message) => {
    const args = ['interpret-trailers', '--only-trailers', '--only-input'];
    const byGit = execFileSync('git', args, { input: `${message}\n`, encoding: 'utf8' });
    expect(trailersOf(message).join('\n')).toBe(byGit.trim());
  });

  it('credit one address once, and leave a message that has them all as it is', () => {
    const message = 'Title\n\n\n  indented\n\nCo-authored-by: A <a@example.org>';
    expect(withTrailers(message, ['co-authored-by: Other A <A@example.org>'])).toBe(message);
  });
});
