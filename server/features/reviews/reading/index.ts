export { avatarAddress, withPageFields } from './page-fields.ts';
export { loadOwnPreferences } from './preferences.ts';
export { markFile, ownMarks } from './read-marks.ts';
