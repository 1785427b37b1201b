/** The build makes this the first script of index.html. */

import { spawnEarly } from "./spawn.js";

spawnEarly();
