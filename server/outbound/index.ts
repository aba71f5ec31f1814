export { callOut, checkDelivered } from './call-out.ts';
