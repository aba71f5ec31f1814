export { Rooms } from './rooms.ts';
