// The package's `prepare` script. It is plain JavaScript, since it runs before anything is installed.
//
// To install from git, npm clones into its cache, runs a second `npm install` there for the build's tools, and packs
// the result. With `--global`, that second npm is global too (npm/cli#8440, npm/cli#4148). It installs no tools, and
// puts a link to the clone, which is about to be deleted, where the package is to go. Both are put right here.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const { npm_config_global, npm_config_location, ...env } = process.env;
const isGlobal = npm_config_global === 'true' || npm_config_location === 'global';
const npm = (/** @type {string} */ args) => execSync(`npm ${args}`, { env, stdio: 'inherit' });

// The second npm runs this too. Its link has to last until it is done, so the work waits for the first.
if (!(isGlobal && env._PACOTE_NO_PREPARE_)) {
  if (isGlobal && !existsSync('node_modules')) npm('ci --ignore-scripts --include=dev --no-audit --no-fund');
  npm('run build');
  if (isGlobal && /_cacache[\\/]tmp[\\/]/.test(process.cwd())) {
    const destination = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), `${env.npm_package_name}`);
    if (existsSync(destination) && realpathSync(destination) === realpathSync('.')) {
      rmSync(destination);
      mkdirSync(destination);
    }
  }
}
