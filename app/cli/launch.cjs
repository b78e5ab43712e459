#!/usr/bin/env node
// The build copies this to dist/cli/main.js. Compiling the bundle would take a fifth of a short run, so it starts from
// the code that the build compiled. Node 20 has no such cache of its own. Another V8 turns it down, and compiles anew.
const { existsSync, readFileSync } = require('node:fs');
const { wrap } = require('node:module');
const { Script } = require('node:vm');

const filename = `${__dirname}/bundle.js`;
const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
module.exports = new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData });
module.exports.runInThisContext()({}, require, {}, filename, __dirname);
