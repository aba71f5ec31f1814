export { admitDisplay, type Display, identifyDisplay } from './displays.ts';
export { storeWallReview } from './reviews.ts';
