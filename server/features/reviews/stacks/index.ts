export { planOnParent } from './on-parent.ts';
export { continuesStack, placing, planStack, type StackNews } from './plan.ts';
