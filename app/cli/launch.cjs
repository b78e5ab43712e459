#!/usr/bin/env node
// The build copies this to dist/cli/main.js. Compiling would take a fifth of a short run, so each chunk starts from the
// code that the build compiled. Node 20 has no such cache of its own. Another V8 turns the code down, and compiles anew.
const { existsSync, readFileSync } = require('node:fs');
const { wrap } = require('node:module');
const { join } = require('node:path');
const { Script } = require('node:vm');

/** By the path of each one's cache. The build reads this. */
const chunks = new Map();

function load(id) {
  if (!id.startsWith('./')) return require(id);
  const filename = join(__dirname, id);
  const cache = `${filename}.cache`;
  if (!chunks.has(cache)) {
    const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
    const chunk = { exports: {}, script: new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData }) };
    chunks.set(cache, chunk);
    chunk.script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname);
  }
  return chunks.get(cache).exports;
}

module.exports = chunks;
load('./start.js');
