// The routes, events, commands and settings that programs can rely on, read from the code.
import { isInternalCall } from '../../models/contracts/calls.ts';
import { LiveEvent } from '../../models/contracts/events.ts';
import { developerCommands } from '../cli/developer/index.ts';
import { serverCommands } from '../cli/server-commands.ts';
import { forSwarmClients, v9Routes, versionRoutes } from '../compat/index.ts';
import { OVERRIDES } from '../core/settings/load-settings.ts';
import { SettingsSchema } from '../core/settings/settings.ts';
import { apiRoutes, pageRoutes, rooms } from '../wiring/index.ts';

export const ROUTES_BY_PREFIX = {
  '/api/v11': forSwarmClients(apiRoutes),
  '/api': versionRoutes,
  '/api/v9': v9Routes,
  '': pageRoutes,
};

export function settingKeys(schema = SettingsSchema, prefix = '') {
  const { shape } = schema.def.innerType ?? schema;
  if (!shape) return [prefix.slice(0, -1)];
  return Object.entries(shape).flatMap(([key, inner]) => settingKeys(inner, `${prefix}${key}.`));
}

function usages(command, parent = 'waggle') {
  const name = `${parent} ${command.name()}`;
  return [
    name,
    ...command.options
      .flatMap(({ long, short }) => [long, short ?? []].flat())
      .map((flag) => `${name} ${flag}`),
    ...command.commands.flatMap((inner) => usages(inner, name)),
  ];
}

export function publicSurface() {
  const lines = [
    ...Object.entries(ROUTES_BY_PREFIX).flatMap(([prefix, routes]) =>
      routes
        .filter(({ method, path }) => prefix !== '/api/v11' || !isInternalCall(`${method} ${path}`))
        .map(({ method, path }) => `route ${prefix}${path} ${method}`),
    ),
    ...Object.keys(rooms).map((kind) => `room ${kind}`),
    ...LiveEvent.options.map(({ shape }) => `event ${shape.type.value}`),
    ...[...serverCommands(), ...developerCommands()].flatMap((command) => usages(command)),
    ...settingKeys().map((key) => `setting ${key}`),
    ...OVERRIDES.map(({ variable }) => `variable ${variable}`),
  ];
  return [...new Set(lines)].sort();
}
