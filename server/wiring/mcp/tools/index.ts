import type { Tool } from '../tool.ts';
import { codeTools } from './code.ts';
import { commentTools } from './comments.ts';
import { editTools } from './edits.ts';
import { reviewTools } from './reviews.ts';
import { waitTools } from './wait.ts';

export const TOOLS: Record<string, Tool> = {
  ...reviewTools,
  ...codeTools,
  ...commentTools,
  ...editTools,
  ...waitTools,
};
