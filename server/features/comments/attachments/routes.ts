import type { AttachmentRecord } from '../../../../models/db/schemas/comments.ts';
import { mediaTypeOf } from '../../../../models/rules/repositories/media.ts';
import { visibleComments } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { route, StoredFile } from '../../../http/route.ts';
import { findReview, presentReview } from '../../reviews/index.ts';
import { pathOf, storeUpload } from './commands.ts';
import { describeWithFiles } from './descriptions.ts';

/** A file is for its uploader alone until a comment or a description has it, and then for its readers. */
async function isVisible(ctx: Context, record: AttachmentRecord): Promise<boolean> {
  if (record.looseSince !== null) return record.user !== null && record.user === ctx.actor.id;
  if (record.review !== undefined) return (await findReview(ctx, record.review)) !== null;
  const comment = record.comment && (await ctx.db.comments.findOne({ id: record.comment }));
  return (await visibleComments(ctx, comment ? [comment] : [])).length > 0;
}

export const attachmentRoutes = [
  route('POST /attachments', async (ctx, { body }) => ({
    attachments: [await storeUpload(ctx, body)],
  })),

  route('POST /reviews/:id/describe', async (ctx, { params, body }) => ({
    reviews: [presentReview(ctx, await describeWithFiles(ctx, params.id, body))],
  })),

  route('GET /attachments/:id/contents', async (ctx, { params: { id } }) => {
    const record = await ctx.db.attachments.findOne({ id });
    if (!record || !(await isVisible(ctx, record))) {
      throw new NotFound(`There is no attachment ${id}.`);
    }
    return new StoredFile(record.name, pathOf(ctx, id), mediaTypeOf(record.name));
  }),
];
