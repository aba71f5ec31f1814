// A review names its strategy, and the contracts of reviews may not import those of landing.
export { Strategy } from '../repositories/strategies.ts';
