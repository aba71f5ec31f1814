export { callInTurn, callOut, checkDelivered } from './call-out.ts';
export { destinationOf } from './destination.ts';
