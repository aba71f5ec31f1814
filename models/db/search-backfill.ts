import type { Db } from 'mongodb';
import type { Comment } from '../contracts/comments.ts';
import type { Review } from '../contracts/reviews.ts';
import { commentEntry, reviewEntry, type SearchEntry } from './schemas/search.ts';

const BATCH = 500;

async function* allEntries(db: Db): AsyncGenerator<SearchEntry> {
  const projects = new Map<string, Review['projects']>();
  for await (const review of db.collection<Review>('reviews').find()) {
    if (review.projects.length > 0) projects.set(`reviews/${review.id}`, review.projects);
    yield reviewEntry(review);
  }
  for await (const comment of db.collection<Comment>('comments').find()) {
    yield commentEntry(comment, projects.get(comment.topic) ?? []);
  }
}

/** Builds the search index anew. It is a migration, since nothing else may write meanwhile. */
export async function rebuildSearchIndex(db: Db): Promise<void> {
  const entries = db.collection<SearchEntry>('searchEntries');
  await entries.deleteMany();
  const batch: SearchEntry[] = [];
  for await (const entry of allEntries(db)) {
    batch.push(entry);
    if (batch.length === BATCH) await entries.insertMany(batch.splice(0));
  }
  if (batch.length > 0) await entries.insertMany(batch);
}
