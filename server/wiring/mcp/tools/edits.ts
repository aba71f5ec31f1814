import { z } from 'zod';
import type { TrialRunView } from '../../../../models/contracts/automation/trials.ts';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { joinReviewEdit, loadWritableEdit, visitEdit } from '../../../features/editing/index.ts';
import { findReview, noteShownFiles, UNSAVED } from '../../../features/reviews/index.ts';
import type { Agent } from '../agent.ts';
import { fitting, PAGE_CHARACTERS, pageOfText, person, untrusted } from '../replies.ts';
import { FilePath, Positive, ReviewId, tool } from '../tool.ts';
import { loadThread, ThreadId } from './comments.ts';

const EditId = z.string().max(100).describe('The id that open_edit gave');

function presentEdit(
  ctx: Context,
  { id, review, version, files, people, ending }: SharedEdit,
): object {
  return {
    edit: id,
    review,
    from_version: version,
    ended: ending?.action,
    files: fitting(
      files.map(({ path, deleted, clash }) => ({
        path,
        deleted: deleted || undefined,
        conflict: clash ?? undefined,
      })),
      PAGE_CHARACTERS / 2,
    ),
    people: people.map((user) => person(ctx, user)),
    url: `${publicUrl(ctx.app.settings)}/edits/${id}`,
  };
}

function presentRuns(runs: readonly TrialRunView[]): object[] {
  const room = PAGE_CHARACTERS / 2 / runs.length;
  return runs.map(({ title, status, messages, findings }) => ({
    status,
    test: untrusted([title, ...messages].join('\n')),
    total_findings: findings.length,
    findings: fitting(
      findings.map(({ path, line, severity, message }) => ({
        path,
        line,
        severity,
        message: untrusted(message),
      })),
      room,
    ),
  }));
}

async function noteUnsaved(agent: Agent, edit: string, path: string): Promise<void> {
  const id = (await agent.ctx.db.edits.findOne({ id: edit }))?.review;
  const review = id ? await findReview(agent.ctx, id) : null;
  if (review) await noteShownFiles(agent, review, [{ path, version: UNSAVED }]);
}

async function openAtThread(
  agent: Agent,
  review: number,
  thread: number,
): Promise<{ id: string; key: string; line: number | null }> {
  const found = await loadThread(agent.ctx, thread);
  if (found.review !== review)
    throw invalidField('thread', `Must be a thread of review ${review}.`);
  const { edits, key, line } = await agent.call('POST /comments/:id/fix', {
    params: { id: found.root.id },
  });
  return { id: edits[0]?.id ?? '', key, line };
}

async function openAtPath(
  agent: Agent,
  review: number,
  path: string | undefined,
): Promise<{ id: string; key: string; line: null }> {
  if (!path) throw invalidField('path', 'Give a path or a thread.');
  const { edit, key } = await agent.write('/edits', () => joinReviewEdit(agent.ctx, review, path));
  return { id: edit.id, key, line: null };
}

export const editTools = {
  open_edit: tool({
    description:
      "Join the shared edit of a review, or start one, at a file or at a thread's line. People in it see your cursor and your typing.",
    input: { review: ReviewId, path: FilePath.optional(), thread: ThreadId.optional() },
    writes: true,
    async run(agent, { review, path, thread }): Promise<object> {
      const { id, key, line } = await (thread
        ? openAtThread(agent, review, thread)
        : openAtPath(agent, review, path));
      await visitEdit(agent.ctx, id, key);
      const edit = await loadWritableEdit(agent.ctx, id);
      return {
        ...presentEdit(agent.ctx, edit),
        path: edit.files.find((file) => file.key === key)?.path,
        line,
      };
    },
  }),

  get_edit: tool({
    description: "List an edit's files and people, and the results of run_tests.",
    input: { edit: EditId },
    async run(agent, { edit: id }): Promise<object> {
      const { runs } = await agent.call('GET /edits/:id/tests', { params: { id } });
      return {
        ...presentEdit(agent.ctx, await loadWritableEdit(agent.ctx, id)),
        test_runs: presentRuns(runs),
      };
    },
  }),

  read_edit: tool({
    description:
      'Read a file of an edit as it is now, with what others have typed, a page at a time.',
    input: { edit: EditId, path: FilePath, start_line: Positive.optional() },
    turn: 'diffs',
    async run(agent, { edit: id, path, start_line }): Promise<object> {
      const { text } = await agent.call('GET /edits/:id/text', { params: { id }, query: { path } });
      await noteUnsaved(agent, id, path);
      return { path, ...pageOfText(text, start_line) };
    },
  }),

  edit_file: tool({
    description:
      'Replace one passage of a file in an edit. The file joins the edit if need be. It is refused if someone has changed that passage.',
    input: {
      edit: EditId,
      path: FilePath,
      old: z.string().describe('Exact text that stands in the file once. Empty to create the file'),
      new: z.string(),
    },
    writes: true,
    async run(agent, { edit: id, ...body }): Promise<object> {
      const { line } = await agent.call('POST /edits/:id/text', { params: { id }, body });
      await noteUnsaved(agent, id, body.path);
      return { path: body.path, line };
    },
  }),

  undo_edit: tool({
    description: 'Undo all your changes in an edit. What others typed stays.',
    input: { edit: EditId },
    writes: true,
    async run(agent, { edit: id }): Promise<object> {
      await agent.call('POST /edits/:id/undo', { params: { id }, body: { user: agent.id } });
      return { undone: true };
    },
  }),

  run_tests: tool({
    description:
      "Run the review's tests on an edit's unsaved text. Wait with wait_for_event, then read the results with get_edit. They count for nothing.",
    input: { edit: EditId },
    writes: true,
    async run(agent, { edit: id }): Promise<object> {
      const { runs } = await agent.call('POST /edits/:id/tests', { params: { id }, body: {} });
      return { test_runs: presentRuns(runs) };
    },
  }),

  save_edit: tool({
    description:
      "Save an edit as its review's next version, which credits all who typed. That ends it for everyone, so ask in the chat if people are in it.",
    input: {
      edit: EditId,
      comment: z.string().describe('Describes the version, and is posted on the review'),
      resolve_threads: z
        .array(Positive)
        .max(500)
        .optional()
        .describe('The threads that it deals with'),
    },
    writes: true,
    run(agent, { edit: id, comment, resolve_threads: resolves }): Promise<object> {
      return agent.call('POST /edits/:id/save', {
        params: { id },
        body: { action: 'shelve', comment, resolves },
      });
    },
  }),
};
