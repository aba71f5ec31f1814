#!/usr/bin/env node
// Plain JavaScript with a late import, so that an old Node gets a sentence and not a syntax error.
import { checkNode } from './ready/requirements.js';

checkNode();
import(new URL('../dist/server/main.js', import.meta.url).href);
