export { planOnParent } from './on-parent.ts';
export { continuesStack, type LayerResult, placing, planStack } from './plan.ts';
