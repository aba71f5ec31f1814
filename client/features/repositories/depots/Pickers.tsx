import { Select, type SelectProps } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useCall } from '../../../api/use-call.ts';
import classes from '../../../ui/lists/list-page.module.css';

/** Further options are found by typing. */
const MAX_OPTIONS = 100;

/** A dropdown of names whose field is its filter box. */
export function Picker(props: SelectProps): ReactNode {
  return (
    <Select
      size="xs"
      className={classes.picker}
      searchable
      allowDeselect={false}
      selectFirstOptionOnChange
      limit={MAX_OPTIONS}
      nothingFoundMessage={t('filters.nothingFound')}
      comboboxProps={{ shadow: 'md', width: 240, position: 'bottom-start' }}
      onFocus={(event) => event.currentTarget.select()}
      {...props}
    />
  );
}

interface Props {
  value: string | undefined;
  /** An empty name is "all". */
  onChange(name: string): void;
}

interface FilterProps extends Props {
  label: string;
  /** What to call the choice of none. Without it there is no such choice. */
  all?: string;
  names: readonly string[];
}

/** No depot or branch has a space in its name. */
const ALL = ' ';

function NameFilter({ label, all, names, value, onChange }: FilterProps): ReactNode {
  // A link can name something that is gone, and the list is still filtered by it.
  const options = [...new Set([...names, ...(value ? [value] : [])])];
  return (
    <Picker
      aria-label={label}
      label={all ? undefined : label}
      placeholder={all}
      data={[...(all && value ? [{ value: ALL, label: all }] : []), ...options]}
      value={value || null}
      onChange={(name) => onChange(name?.trim() ?? '')}
    />
  );
}

export function DepotPicker({ required, ...props }: Props & { required?: boolean }): ReactNode {
  const depots = useCall('GET /depots', {}).data?.depots ?? [];
  const names = depots.filter(({ status }) => status === 'ready').map(({ name }) => name);
  const all = required ? undefined : t('filters.allDepots');
  return <NameFilter label={t('filters.depot')} all={all} names={names} {...props} />;
}

export function useBranches(depot: string | undefined): string[] {
  const reply = useCall('GET /depots/:name/branches', depot ? { params: { name: depot } } : null);
  return reply.data?.branches.map(({ name }) => name) ?? [];
}

export function BranchPicker(props: Props & { names: readonly string[] }): ReactNode {
  return <NameFilter label={t('filters.branch')} all={t('filters.allBranches')} {...props} />;
}
