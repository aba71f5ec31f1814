// The demo's repository: a small service that watches beehives.

export const README = `# Hive

Collects weight and temperature readings from beehives, and warns the keeper.

This is demo content.
`;

export const READINGS = `export interface Reading {
  hive: string;
  takenAt: Date;
  kilograms: number;
  celsius: number;
}

/** Parses one line as a scale sends it: hive, time, weight, temperature. */
export function parseReading(line: string): Reading {
  const [hive, time, weight, temperature] = line.split(',');
  return {
    hive,
    takenAt: new Date(time),
    kilograms: Number(weight),
    celsius: Number(temperature),
  };
}

export function latest(readings: Reading[]): Reading | undefined {
  return readings.at(-1);
}
`;

export const ALERTS = `import { latest, type Reading } from './readings';

const BROOD_MIN_CELSIUS = 32;
const BROOD_MAX_CELSIUS = 36;

export interface Alert {
  hive: string;
  message: string;
}

function temperatureAlert(reading: Reading): Alert | null {
  if (reading.celsius < BROOD_MIN_CELSIUS) {
    return { hive: reading.hive, message: 'The brood is too cold' };
  }
  if (reading.celsius > BROOD_MAX_CELSIUS) {
    return { hive: reading.hive, message: 'The brood is too warm' };
  }
  return null;
}

export function alertsFor(readings: Reading[]): Alert[] {
  const reading = latest(readings);
  if (!reading) return [];
  const alerts = [temperatureAlert(reading)];
  return alerts.filter((alert) => alert !== null);
}
`;

export const ALERTS_WITH_SWARMS = ALERTS.replace(
  "from './readings';\n",
  "from './readings';\nimport { swarmAlert } from './swarms';\n",
).replace('[temperatureAlert(reading)]', '[temperatureAlert(reading), swarmAlert(readings)]');

export const SWARMS = `import type { Alert } from './alerts';
import type { Reading } from './readings';

/** A swarm takes half the colony with it. */
const SWARM_KILOGRAMS = 1.5;

export function swarmAlert(readings: Reading[]): Alert | null {
  const [before, after] = readings.slice(-2);
  if (!before || !after) return null;

  const lost = before.kilograms - after.kilograms;
  if (lost < SWARM_KILOGRAMS) return null;
  return { hive: after.hive, message: \`A swarm of \${lost.toFixed(1)} kg may have left\` };
}
`;

export const SWARMS_REVISED = SWARMS.replace(
  'const SWARM_KILOGRAMS = 1.5;\n',
  'const SWARM_KILOGRAMS = 1.5;\n\n/** A harvest takes more than any swarm weighs. */\nconst HARVEST_KILOGRAMS = 5;\n',
).replace('lost < SWARM_KILOGRAMS', 'lost < SWARM_KILOGRAMS || lost > HARVEST_KILOGRAMS');

export const REPORT = `"""Prints each hive's weight gain over the season."""
import csv
import sys


def gains(rows):
    first, last = {}, {}
    for hive, _time, kilograms, _celsius in rows:
        first.setdefault(hive, float(kilograms))
        last[hive] = float(kilograms)
    return {hive: last[hive] - first[hive] for hive in first}


for hive, gain in gains(csv.reader(sys.stdin)).items():
    print(hive, gain)
`;

export function hiveSettings(number: number, minutes: number): string {
  return `name: hive-${number}\nscale: scale-${number}\nread_every_minutes: ${minutes}\n`;
}
