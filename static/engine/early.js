/** The build writes this into the head of index.html, so that Python loads while the rest of the page does. */

import { spawn } from "./spawn.js";

window.earlyWorker = spawn();
