// A principal is a user's id, or a group's id behind the prefix `swarm-group-`.
import { z } from 'zod';
import { blankable, Flag, listOf } from '../primitives.ts';

export const GROUP_PREFIX = 'swarm-group-';

/** Names as a picker or a script sends them. Blanks and repeats mean nothing. */
export const Names = listOf(z.string().trim().normalize('NFC').max(1100)).transform((names) => [
  ...new Set(names.filter(Boolean)),
]);

/** Whose up votes a review needs: nobody's, everybody's or, as `'1'`, those of one of a group. */
export const Requirement = z.union([z.boolean(), z.literal('1')]);
export type Requirement = z.infer<typeof Requirement>;

export const Reviewer = z.object({ id: z.string(), required: Requirement });
export type Reviewer = z.infer<typeof Reviewer>;

const SPELLINGS: Record<string, Requirement> = {
  true: true,
  yes: true,
  all: true,
  '1': '1',
  one: '1',
  '': false,
  '0': false,
  false: false,
  no: false,
  none: false,
};

export const RequirementInput = z.preprocess(
  (value) =>
    value instanceof Object ? value : (SPELLINGS[String(value ?? '').toLowerCase()] ?? value),
  Requirement,
);

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function entriesOf(value: unknown, prefix = ''): unknown[] {
  if (!isMap(value)) {
    const items = [value ?? []].flat().filter((item) => item !== '');
    return items.map((item) => (typeof item === 'string' ? { id: prefix + item } : item));
  }
  return Object.entries(value).map(([id, data]) => ({
    id: id.startsWith(prefix) ? id : prefix + id,
    required: isMap(data) ? data.required : undefined,
  }));
}

function isSplitByKind(value: unknown): value is Record<string, unknown> {
  const isKind = ([key, part]: [string, unknown]): boolean =>
    (key === 'users' || key === 'groups') && !(isMap(part) && 'required' in part);
  return isMap(value) && Object.entries(value).every(isKind);
}

/** Reviewers as a list, as a map by id, or as `{ users, groups }` with either in each. */
export const ReviewersInput: z.ZodType<Reviewer[], unknown> = z.preprocess(
  (value) =>
    isSplitByKind(value)
      ? [...entriesOf(value.users), ...entriesOf(value.groups, GROUP_PREFIX)]
      : entriesOf(value),
  z
    .array(z.object({ id: z.string().trim().min(1), required: RequirementInput.default(false) }))
    .max(1000),
);

const ReviewerGroup = z.preprocess(
  (group) => (typeof group === 'string' ? { name: group } : group),
  z.object({ name: z.string().trim().min(1), required: blankable(Flag), quorum: blankable(Flag) }),
);

function asGroupList(value: unknown): unknown {
  if (!isMap(value) || typeof value.name === 'string') return value === '' ? [] : value;
  return Object.entries(value).map(([name, data]) => ({ name, ...(isMap(data) && data) }));
}

export function groupPrincipal(name: string): string {
  return name.startsWith(GROUP_PREFIX) ? name : GROUP_PREFIX + name;
}

/** Groups as `{ name, required, quorum }`, as names alone, or as the map that v9 gives. */
export const ReviewerGroups: z.ZodType<Reviewer[], unknown> = z
  .preprocess(asGroupList, listOf(ReviewerGroup))
  .transform((groups) =>
    groups.map(({ name, required = false, quorum }) => ({
      id: groupPrincipal(name),
      required: quorum ? ('1' as const) : required,
    })),
  );
