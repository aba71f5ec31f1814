import type { Feature } from '../../feature.ts';
import { planLabels, recordLabelsAdded } from './push.ts';
import { labelRoutes } from './routes.ts';

export const labels = {
  routes: labelRoutes,
  pushOptions: { label: planLabels },
  outcomes: { labelsAdded: recordLabelsAdded },
} satisfies Feature;
