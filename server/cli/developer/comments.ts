import { text as readText } from 'node:stream/consumers';
import type { Command } from 'commander';
import type {
  Comment,
  CommentPage,
  Position,
} from '../../../models/contracts/comments/comments.ts';
import { isResolved, threadsOf } from '../../../models/rules/comments/threads.ts';
import { type BranchRef, pathInBranch } from '../../../models/rules/repositories/depot-path.ts';
import { call } from './api.ts';
import { remoteUrls } from './clone.ts';
import { developerCommand, SERVER_OPTION, type ServerFlags } from './command.ts';
import { Failure } from './failure.ts';
import { chooseLogin } from './logins.ts';
import { paint, print, withoutControlCharacters } from './output.ts';
import { type Chosen, chooseReview, REVIEW_ARGUMENT } from './reference.ts';

async function loadComments({ login, review, version }: Chosen): Promise<CommentPage['comments']> {
  const all: CommentPage['comments'] = [];
  for (;;) {
    const after = all.at(-1)?.id;
    const input = { params: { id: review.id }, query: { version, ...(after && { after }) } };
    const { comments, totalCount } = await call(login, 'GET /reviews/:id/comments', input);
    all.push(...comments);
    if (comments.length === 0 || all.length >= totalCount) return all;
  }
}

/** `path:line`, which editors and terminals open. */
function placeOf(review: BranchRef, position: Position | undefined): string {
  if (!position) return 'On the review';
  const { file, rightLine, leftLine, outdated } = position;
  const path = pathInBranch(review, file) ?? file;
  if (outdated) return `${path} (outdated)`;
  if (rightLine) return `${path}:${rightLine}`;
  return leftLine ? `${path} (removed line ${leftLine})` : path;
}

function linesOf({ id, user, body, erased, taskState, attachmentDetails }: Comment): string[] {
  const task = taskState === 'comment' ? '' : `, ${taskState} task`;
  const attached = attachmentDetails.map(({ name }) => `\n[attached: ${name}]`).join('');
  const text = withoutControlCharacters(erased ? `[${erased}]` : body + attached);
  return [paint('dim', `  ${user}, comment ${id}${task}`), text.replace(/^/gm, '    ')];
}

async function listComments(
  reference: string | undefined,
  flags: ServerFlags & { all?: boolean },
): Promise<void> {
  const chosen = await chooseReview(reference, flags);
  const { review, version } = chosen;
  const comments = await loadComments(chosen);
  const positions = new Map(comments.map(({ id, position }) => [id, position]));
  const threads = threadsOf(comments)
    .map((thread) => ({
      resolved: isResolved(thread),
      position: positions.get(thread.root.id),
      comments: [thread.root, ...thread.replies],
    }))
    .filter(({ resolved }) => flags.all || !resolved);
  const blocks = threads.map(({ resolved, position, comments: said }) => {
    const heading = `${placeOf(review, position)}${resolved ? ', resolved' : ''}`;
    return [paint('bold', heading), ...said.flatMap(linesOf)].join('\n');
  });
  const none = flags.all ? 'No comments.' : 'No unresolved threads.';
  print(flags, { review: review.id, version, threads }, [blocks.join('\n\n') || none]);
}

async function reply(
  reference: string,
  typed: string | undefined,
  flags: ServerFlags & { resolve?: boolean },
): Promise<void> {
  if (!/^\d+$/.test(reference))
    throw new Failure('usage', `${reference} is not a comment's number.`);
  const login = chooseLogin(flags.server, await remoteUrls());
  const body = typed ?? (process.stdin.isTTY ? '' : await readText(process.stdin));
  if (body.trim() === '')
    throw new Failure('usage', 'Give the reply after the number, or pipe it in.');

  const input = { params: { id: Number(reference) }, body: { body, reopen: !flags.resolve } };
  const [comment] = (await call(login, 'POST /comments/:id', input)).comments;
  if (flags.resolve) {
    let root = comment;
    while (root?.context.comment) {
      [root] = (
        await call(login, 'GET /comments/:id', { params: { id: root.context.comment } })
      ).comments;
    }
    if (root) await call(login, 'POST /comments/:id/archive', { params: { id: root.id } });
  }
  print(flags, { comment, resolved: Boolean(flags.resolve) }, [
    `Posted comment ${comment?.id}${flags.resolve ? ', and resolved its thread' : ''}.`,
  ]);
}

export function commentsCommand(): Command {
  return developerCommand('comments', "Show a review's unresolved threads", listComments)
    .argument(...REVIEW_ARGUMENT)
    .option('--all', 'also the resolved ones')
    .option(...SERVER_OPTION);
}

export function replyCommand(): Command {
  return developerCommand('reply', 'Reply to a comment', reply)
    .argument('<comment>', 'its number, as `waggle comments` shows it')
    .argument('[text]', 'in Markdown (default: standard input)')
    .option('--resolve', 'also resolve the thread')
    .option(...SERVER_OPTION);
}
