import { actorFor } from '../../access/authenticate.ts';
import { contextFor } from '../../core/context.ts';
import { addComment, assignThread } from '../../features/comments/index.ts';
import { addMessage } from '../../features/editing/index.ts';
import { createServiceAccount } from '../../features/people/index.ts';
import type { DemoUsers } from './accounts.ts';

const AGENT = 'demo-agent';

/** An agent's account, with a thread that it has answered. Its words are scripted: no model runs. */
export async function seedAgent(
  { author, maintainer }: Omit<DemoUsers, 'password'>,
  review: number,
): Promise<void> {
  const ctx = await maintainer.context();
  await createServiceAccount(ctx, { User: AGENT, FullName: 'Demo Helper' });
  const thread = await maintainer.commentOnLine(
    review,
    'src/swarms.ts',
    5,
    'Is this limit covered by a test?',
  );
  await assignThread(await maintainer.context(), thread, AGENT);

  const agent = contextFor(ctx.app, await actorFor(ctx.app, AGENT));
  const body = 'Not yet. Choose **Fix together**, and we can add one.';
  await addComment(agent, `reviews/${review}`, { body, context: { comment: thread } });
  await addMessage(
    await author.context(),
    `reviews/${review}`,
    'I will take the limits. Can you write the test?',
  );
  await addMessage(agent, `reviews/${review}`, 'Yes, once they are settled.');
}
