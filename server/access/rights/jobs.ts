import { takesPart } from './reviews.ts';
import { isAdmin, mayAct, right } from './right.ts';

// Jobs belong to no depot or project, so whoever may see the site sees them all.
export const jobRights = {
  'job.edit': right('create or change jobs', mayAct),
  'job.link': right('link jobs to changes', takesPart),
  'jobSpec.edit': right('change the fields of jobs', isAdmin),
};
