import { expect, it } from 'vitest';
import { playerFor } from './hosted-video.ts';

it.each([
  [
    'https://www.youtube.com/watch?v=abcdefgh_-1&list=x',
    'https://www.youtube-nocookie.com/embed/abcdefgh_-1',
  ],
  [
    'https://youtu.be/abcdefghijk?t=42',
    'https://www.youtube-nocookie.com/embed/abcdefghijk?start=42',
  ],
  ['https://vimeo.com/123/0af3', 'https://player.vimeo.com/video/123?dnt=1&h=0af3'],
  ['https://youtube.com/@channel', null],
  ['https://youtube.com/watch?v=../../other', null],
  ['https://youtube.com.example.org/watch?v=abcdefghijk', null],
])('the player for %s is %s', (link, player) => {
  expect(playerFor(new URL(link))).toBe(player);
});
