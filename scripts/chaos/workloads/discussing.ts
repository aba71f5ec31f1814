import type { CommentView } from '../../../models/contracts/comments/comments.ts';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import type { Client } from '../client.ts';
import { notExactlyOnce, type Scene, type Workload } from '../workload.ts';

export function commenting(client: Client, { random, reviews }: Scene): Workload {
  const posted: string[] = [];
  return {
    name: 'comments',
    async step(): Promise<void> {
      const body = `Remark ${posted.length} by ${client.account.user}`;
      await client.call('POST', `reviews/${random.oneOf(reviews)}/comments`, { body });
      posted.push(body);
    },
    async check(): Promise<string[]> {
      const stored: string[] = [];
      for (const id of reviews) {
        const comments = await client.list<CommentView>(`reviews/${id}/comments?`, 'comments');
        stored.push(...comments.map(({ body }) => body));
      }
      return notExactlyOnce('The comment', posted, stored);
    },
  };
}

export function voting(client: Client, { random, reviews }: Scene): Workload {
  const votes = new Map<number, number>();

  async function checkVote(id: number): Promise<string[]> {
    const reply = await client.call<{ reviews: [ReviewView] }>('GET', `reviews/${id}`);
    const part = reply.reviews[0].participantsData[client.account.user];
    const stored = part && 'vote' in part ? part.vote?.value : undefined;
    return stored === votes.get(id)
      ? []
      : [`The vote on ${id} is ${stored}, not ${votes.get(id)}.`];
  }

  return {
    name: 'votes',
    async step(): Promise<void> {
      const id = random.oneOf(reviews);
      // Checked at once, since the next vote would hide the loss of this one.
      for (const problem of await checkVote(id)) throw new Error(problem);
      const value = votes.get(id) === 1 ? -1 : 1;
      await client.call('POST', `reviews/${id}/vote`, { vote: value === 1 ? 'up' : 'down' });
      votes.set(id, value);
    },
    check: async () => (await Promise.all(reviews.map(checkVote))).flat(),
  };
}
