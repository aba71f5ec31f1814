export { admitDisplay, type Display, identifyDisplay } from './displays.ts';
