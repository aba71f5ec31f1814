import type { Context } from '../../../core/context.ts';
import { headOfBranch, type OpenDepot, readContent } from '../../repositories/index.ts';

/** Other hosts' places count too, so that a repository that moves in keeps its template. */
const FOLDERS = [
  '.waggle',
  '.github',
  '.gitea',
  '.forgejo',
  '',
  'docs',
  '.gitlab/merge_request_templates',
];
const NAME = /^(review|pull_request)_template\.(md|txt)$/i;
const GITLAB_NAME = /^default\.md$/i;

/** What a branch offers as the start of a review's description. */
export async function findTemplate(
  ctx: Context,
  open: OpenDepot,
  branch: string,
): Promise<string | null> {
  const { depot } = open;
  const commit = await headOfBranch(open, branch);
  for (const folder of FOLDERS) {
    const node = await depot.browser.nodeAt(commit, folder);
    const entries = node?.kind === 'folder' ? await depot.browser.entries(node.id) : [];
    const wanted = folder.startsWith('.gitlab') ? GITLAB_NAME : NAME;
    const file = entries.find(({ name, kind }) => kind === 'file' && wanted.test(name));
    if (!file) continue;
    const placed = { id: file.id, commit, path: folder ? `${folder}/${file.name}` : file.name };
    const content = await readContent(ctx, depot, placed, ctx.app.settings.limits.text_bytes / 2);
    if (content.format === 'text') return content.text.replace(/\r\n?/g, '\n').trim() || null;
  }
  return null;
}
