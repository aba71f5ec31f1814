import { expect, it } from 'vitest';
import { isQuickToParse } from './markdown-cost.ts';

it.each([
  ['a long list', '* Fix `a` in [b](c)\r\n'.repeat(3000), true],
  ['many paragraphs', '*a* and _b_\n\n'.repeat(3000), true],
  ['a block of code', `\`\`\`json\r\n${'[[1]],\r\n'.repeat(3000)}\`\`\`\r\n`, true],
  ['nested emphasis', '*a '.repeat(1500) + 'a* '.repeat(1500), false],
  ['brackets over many lines', 'a]\n'.repeat(3000), false],
  ['nested quotes', '>'.repeat(3000), false],
])('the cost of %s is judged by its paragraphs', (_name, text, isQuick) => {
  expect(isQuickToParse(text)).toBe(isQuick);
});
