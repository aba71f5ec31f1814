import { route } from '../../../http/route.ts';
import { loadCommentTarget, placeComments, presentComment } from '../comments/index.ts';
import { discardDraft, editDraft, saveDraft } from './commands.ts';
import { finishReview, publishDrafts } from './publish.ts';
import { draftsOn } from './queries.ts';

export const draftRoutes = [
  route('GET /drafts/:kind/:id', async (ctx, { params, query }) => {
    const topic = `${params.kind}/${params.id}` as const;
    const drafts = await draftsOn(ctx, topic);
    // Loaded after the drafts, so that it has every version that they can name.
    const target = await loadCommentTarget(ctx, topic);
    return { drafts: await placeComments(ctx, target, drafts, query.version) };
  }),

  route('POST /drafts/:kind/:id', async (ctx, { params, body }) => ({
    drafts: [await saveDraft(ctx, `${params.kind}/${params.id}`, body)],
  })),

  route('POST /drafts/:kind/:id/publish', async (ctx, { params, body }) => {
    const comments = await publishDrafts(ctx, `${params.kind}/${params.id}`, body);
    return { comments: comments.map(presentComment) };
  }),

  route('POST /drafts/:kind/:id/finish', async (ctx, { params, body }) => {
    const comments = await finishReview(ctx, `${params.kind}/${params.id}`, body);
    return { comments: comments.map(presentComment) };
  }),

  route('PATCH /drafts/:id', async (ctx, { params, body }) => ({
    drafts: [await editDraft(ctx, params.id, body)],
  })),

  route('DELETE /drafts/:id', async (ctx, { params }) => {
    await discardDraft(ctx, params.id);
    return { drafts: [] };
  }),
];
