import { execFile } from 'node:child_process';
import { dirname, join, resolve } from 'node:path';
import { binary, type Client } from '../connect.ts';

/** A folder with one conda environment for each tool. docs/tools.md has the commands that make them. */
const TOOLS = resolve(process.env.TOOLS ?? '.tools');

export const HELM3 = join(TOOLS, 'helm3/bin/helm');
export const HELM4 = join(TOOLS, 'helm4/bin/helm');
export const TOFU = join(TOOLS, 'tofu/bin/tofu');
export const TOFU_PLUGINS = join(TOOLS, 'tofu/plugins');

export interface ProgramRun {
  failed: boolean;
  stdout: string;
  stderr: string;
}

/** Runs a program against a test server, with that server's kubectl on its path and a home of its own. */
export function runProgram(
  { kubeconfig }: Client,
  program: string,
  args: readonly string[],
  cwd?: string,
): Promise<ProgramRun> {
  const env = {
    KUBECONFIG: kubeconfig,
    HOME: dirname(kubeconfig),
    PATH: `${dirname(binary('kubectl'))}:${process.env.PATH}`,
  };
  return new Promise((done, fail) => {
    execFile(program, args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      if (error?.code === 'ENOENT') fail(new Error(`${program} was not found. docs/tools.md says how to install it.`));
      else done({ failed: error !== null, stdout, stderr });
    });
  });
}
