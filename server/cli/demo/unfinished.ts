import { toDepotFile } from '../../../models/rules/repositories/depot-path.ts';
import { saveDraft } from '../../features/comments/index.ts';
import { type DemoUsers, MAIN } from './accounts.ts';
import { README, REPORT } from './repository.ts';

/** A review that will conflict with its branch, once another review has added the same file. */
export async function seedRival({ reviewer }: DemoUsers): Promise<void> {
  await reviewer.propose({
    message: 'Report weight gain as CSV',
    files: { 'tools/report.py': REPORT.replace('print(hive, gain)', "print(hive, gain, sep=',')") },
  });
}

/** A draft review, and a review with a suggestion to apply and a draft comment to publish. */
export async function seedUnfinished({ author, reviewer, maintainer }: DemoUsers): Promise<void> {
  await author.proposeDraft({
    message: 'Say where the alerts go',
    files: { 'README.md': `${README}\nAlerts go to the keeper's phone.\n` },
  });

  const path = 'docs/scales.md';
  const review = await author.propose({
    message: 'Explain how to set up a scale',
    files: { [path]: '# Scales\n\n1. Put the scale on level ground.\n2. Zero it, and load it.\n' },
  });
  const suggestion = '```suggestion\n2. Zero it, then put the hive on it.\n```';
  await maintainer.commentOnLine(review, path, 4, `Say with what.\n\n${suggestion}`);
  await saveDraft(await reviewer.context(), `reviews/${review}`, {
    body: 'How level does it have to be?',
    context: { file: toDepotFile(MAIN, path), rightLine: 3 },
  });
}
