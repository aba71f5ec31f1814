import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { authorize } from '../../../access/policy.ts';
import { route } from '../../../http/route.ts';
import { committedChange, committedReview } from '../../reviews/index.ts';
import { addFile, changeFile, discardEdit, openEdit, removeFile } from './commands.ts';
import { chooseSide, resolveCopy, resolveUpdate } from './open-resolution.ts';
import { dismissLateTyping, openLateTyping, restoreEdit } from './recover.ts';
import { saveEdit } from './save.ts';
import { saveResolution } from './save-resolution.ts';
import { placeInAddress, readFile, writeFile } from './single-file.ts';
import { listEndedEdits, listOpenEdits, loadEdit, loadWritableEdit, presentEdit } from './store.ts';
import { applySuggestion } from './suggestions.ts';
import { fixThread, listThreads } from './threads.ts';
import { readText, replaceText, undoReplacements } from './typing.ts';
import { uploadFiles } from './upload.ts';

async function one(edit: Promise<EditRecord>): Promise<{ edits: SharedEdit[] }> {
  return { edits: [presentEdit(await edit)] };
}

export const editRoutes = [
  route('GET /edits', async (ctx, { query }) => ({
    edits: await (query.ended ? listEndedEdits(ctx) : listOpenEdits(ctx)),
  })),
  route('POST /edits', (ctx, { body }) => one(openEdit(ctx, body))),
  route('GET /edits/:id', (ctx, { params }) => one(loadEdit(ctx, params.id))),
  route('DELETE /edits/:id', (ctx, { params }) => one(discardEdit(ctx, params.id))),
  route('POST /edits/:id/restore', (ctx, { params }) => one(restoreEdit(ctx, params.id))),
  route('POST /edits/:id/late', (ctx, { params }) => one(openLateTyping(ctx, params.id))),
  route('DELETE /edits/:id/late', (ctx, { params }) => one(dismissLateTyping(ctx, params.id))),
  route('POST /edits/:id/suggestions', (ctx, { params, body }) =>
    one(applySuggestion(ctx, params.id, body)),
  ),
  route('POST /comments/:id/fix', async (ctx, { params }) => {
    const { edit, ...place } = await fixThread(ctx, params.id);
    return { edits: [presentEdit(edit)], ...place };
  }),
  route('GET /edits/:id/threads', async (ctx, { params }) => ({
    threads: await listThreads(ctx, params.id),
  })),
  route('GET /edits/:id/paths', async (ctx, { params }) => {
    const { depot, base } = await loadWritableEdit(ctx, params.id);
    return { paths: [...(await ctx.app.depots.open(depot).browser.paths(base))] };
  }),
  route('GET /edits/:id/text', async (ctx, { params, query }) => ({
    text: await readText(ctx, params.id, query.path),
  })),
  route('POST /edits/:id/text', async (ctx, { params, body }) => {
    const { edit, line } = await replaceText(ctx, params.id, body);
    return { edits: [presentEdit(edit)], line };
  }),
  route('POST /edits/:id/undo', (ctx, { params, body }) =>
    one(undoReplacements(ctx, params.id, body.user)),
  ),
  route('POST /edits/:id/files', (ctx, { params, body }) =>
    one(addFile(ctx, params.id, body.path)),
  ),
  route('PATCH /edits/:id/files', (ctx, { params, body }) => one(changeFile(ctx, params.id, body))),
  route('DELETE /edits/:id/files', (ctx, { params, query }) =>
    one(removeFile(ctx, params.id, query.key)),
  ),
  route('POST /edits/:id/save', async (ctx, { params, body }) => {
    const edit = await loadEdit(ctx, params.id);
    authorize(ctx.actor, 'depot.write', edit);
    return (edit.resolution ? saveResolution : saveEdit)(ctx, edit, body);
  }),
  route('POST /reviews/:id/resolve-update', (ctx, { params }) =>
    one(resolveUpdate(ctx, params.id)),
  ),
  route('POST /changes/:id/resolve-copy', async (ctx, { params, body }) =>
    one(resolveCopy(ctx, await committedChange(ctx, params.id), body)),
  ),
  route('POST /reviews/:id/resolve-copy', async (ctx, { params, body }) =>
    one(resolveCopy(ctx, await committedReview(ctx, params.id), body)),
  ),
  route('PUT /edits/:id/choice', (ctx, { params, body }) => one(chooseSide(ctx, params.id, body))),
  route('POST /uploads', (ctx, { body }) => uploadFiles(ctx, body)),
  route('GET /files/*path', async (ctx, { params, query }) =>
    readFile(ctx, await placeInAddress(ctx, params.path), query.fileRevision),
  ),
  route('PUT /files/*path', async (ctx, { params, query, body }) => {
    const fileRevision = body.fileRevision ?? query.fileRevision;
    return writeFile(ctx, await placeInAddress(ctx, params.path), { ...body, fileRevision });
  }),
];
