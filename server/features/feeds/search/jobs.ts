import type { SearchResult } from '../../../../models/contracts/feeds/search.ts';
import { excerptOf } from '../../../../models/rules/feeds/search-words.ts';
import { descriptionOf, jobId } from '../../../../models/rules/jobs/jobs.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import type { Context } from '../../../core/context.ts';
import { jobsWithWords } from '../../jobs/index.ts';

export async function findJobs(ctx: Context, text: string, max: number): Promise<SearchResult[]> {
  const words = text.match(/[^\s\p{C}]+/gu);
  const jobs = words ? await jobsWithWords(ctx, words, max) : [];
  return jobs.map((job) => ({
    kind: 'job',
    id: jobId(job.number),
    url: `/jobs/${jobId(job.number)}`,
    title: excerptOf(splitDescription(descriptionOf(job)).title, []),
    detail: '',
  }));
}
