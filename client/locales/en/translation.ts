import type { en } from './index.ts';

type Worded<Texts> = {
  [Key in keyof Texts]?: Texts[Key] extends string ? string : Worded<Texts[Key]>;
};

/** Any part of the texts, in another language. What it leaves out is shown in English. */
export type Translation = Worded<typeof en>;
