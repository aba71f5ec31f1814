import { adminSchemas } from './admin.ts';
import { automationSchemas } from './automation.ts';
import { commentSchemas } from './comments.ts';
import { editingSchemas } from './editing.ts';
import { feedSchemas } from './feeds.ts';
import { jobSchemas } from './jobs.ts';
import { landingSchemas } from './landing.ts';
import { peopleSchemas } from './people.ts';
import { repositorySchemas } from './repositories.ts';
import { reviewSchemas } from './reviews.ts';
import { systemSchemas } from './system.ts';

/** Every collection, by its name in MongoDB. */
export const schemas = {
  ...systemSchemas,
  ...peopleSchemas,
  ...jobSchemas,
  ...repositorySchemas,
  ...reviewSchemas,
  ...commentSchemas,
  ...landingSchemas,
  ...editingSchemas,
  ...automationSchemas,
  ...feedSchemas,
  ...adminSchemas,
};
