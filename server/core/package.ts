import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const require = createRequire(import.meta.url);

/** The package's folder, whether this runs from the sources or from the build. */
export const packageRoot = dirname(require.resolve('waggle/package.json'));

export const packageVersion: string = require('waggle/package.json').version;

export const packageLicense: string = require('waggle/package.json').license;
