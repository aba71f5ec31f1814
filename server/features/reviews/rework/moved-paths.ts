// A depot path names its branch, so what points into a review's files follows it to a new target.
import type { Outcomes } from '../../../../models/db/records.ts';
import { pathInBranch, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { changeAccess } from '../../../access/directory.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { FinalStep } from '../../repositories/index.ts';
import { anchorOf } from '../../repositories/index.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    pathsMoved: { review: number; from: string; to: string };
  }
}

type Rename = (depotFile: string) => string;

async function moveComments({ db }: Transaction, review: number, rename: Rename): Promise<void> {
  const topic = `reviews/${review}` as const;
  for (const table of [db.comments, db.drafts]) {
    const files = new Set(
      (await table.find({ topic })).flatMap(({ context }) => context.file ?? []),
    );
    for (const file of files) {
      const $set = { 'context.file': rename(file), 'context.md5': anchorOf(rename(file)) };
      await table.updateAll({ topic, 'context.file': file }, { $set });
    }
  }
  await db.comments.updateAll({ topic }, { $inc: { revision: 1 } });
}

async function moveMarks({ db }: Transaction, review: number, rename: Rename): Promise<void> {
  for (const depotFile of await db.readMarks.distinct('depotFile', { review })) {
    await db.readMarks.updateAll({ review, depotFile }, { $set: { depotFile: rename(depotFile) } });
  }
  for (const { run, findings } of await db.findings.find({ review })) {
    const moved = findings.map((finding) => ({ ...finding, file: rename(finding.file) }));
    await db.findings.update({ run }, { $set: { findings: moved } });
  }
}

export function recordPathsMoved(
  _ctx: Context,
  { review, from, to }: Outcomes['pathsMoved'],
  depot: string,
): FinalStep {
  function rename(depotFile: string): string {
    const path = pathInBranch({ depot, branch: from }, depotFile);
    return path === null ? depotFile : toDepotFile({ depot, branch: to }, path);
  }
  return async (tx) => {
    await moveComments(tx, review, rename);
    await moveMarks(tx, review, rename);
    await tx.db.edits.updateAll({ depot, branch: from, review }, { $set: { branch: to } });
    // Open windows take new snapshots, and the new branch may have other projects.
    await changeAccess(tx);
  };
}
