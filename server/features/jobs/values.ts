import type { JobField, JobValues } from '../../../models/contracts/jobs/jobs.ts';
import { namesUser, parsePeriod } from '../../../models/rules/jobs/jobs.ts';
import type { Context } from '../../core/context.ts';
import { invalidField } from '../../core/errors.ts';
import { checkTextSize } from '../../core/parse.ts';
import { resolveUsers } from '../people/index.ts';

type Value = JobValues[string];

const LINE_LENGTH = 1000;
const END_OF_YEAR_9999 = 253_402_300_800;

function asDate(path: string, given: Value): number {
  const time = typeof given === 'number' ? given : parsePeriod(given)?.from;
  if (time !== undefined && time >= 0 && time < END_OF_YEAR_9999) return time;
  throw invalidField(path, 'Must be a date like 2011/07/15, from 1970 on.');
}

function asOption(path: string, { options }: JobField, text: string): string {
  const option = options.find((one) => one.toLowerCase() === text.toLowerCase());
  if (option === undefined) throw invalidField(path, `Must be one of ${options.join(', ')}.`);
  return option;
}

/** Validates a value that is not empty, and returns it as it is stored. Errors name `path`. */
export async function checkedValue(
  ctx: Context,
  path: string,
  field: JobField,
  given: Value,
): Promise<Value> {
  if (field.dataType === 'date') return asDate(path, given);
  const text = String(given);
  if (field.dataType === 'select') return asOption(path, field, text);
  if (field.dataType === 'text') {
    checkTextSize(path, text, ctx.app.settings.limits.text_bytes);
    return text;
  }
  if (text.length > LINE_LENGTH || /\p{Cc}/u.test(text)) {
    throw invalidField(path, `Must be one line of at most ${LINE_LENGTH} characters.`);
  }
  if (field.dataType === 'word' && /\s/.test(text)) throw invalidField(path, 'Must be one word.');
  const [user] = namesUser(field) ? await resolveUsers(ctx, path, [text]) : [];
  return user ?? text;
}
