// Makes a clone ready to run. It is plain JavaScript, since it runs before anything is installed.
//
//   node scripts/ready.js [dependencies | build]      (both, if neither is named)
import { buildIfChanged } from './ready/build.js';
import { installIfChanged } from './ready/dependencies.js';
import { checkNode } from './ready/requirements.js';

const [only] = process.argv.slice(2);

checkNode();
if (process.platform === 'win32' && only !== 'build') {
  console.error('On Windows, run the Waggle server in WSL.');
  process.exit(1);
}
// `npm pack` asks only for the build, but unlike `npm install` has installed nothing first.
if (only !== 'build' || process.env.npm_command === 'pack') installIfChanged();
if (only !== 'dependencies') buildIfChanged();
