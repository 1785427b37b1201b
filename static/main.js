import { App } from "./app.js";
import * as classes from "./controls/classes.js";
import * as colouring from "./controls/colouring.js";
import * as editing from "./controls/editing.js";
import * as help from "./controls/help.js";
import * as keeping from "./controls/keeping.js";
import * as keyboard from "./controls/keyboard.js";
import * as menu from "./controls/menu.js";
import * as opening from "./controls/opening.js";
import * as saving from "./controls/saving.js";
import * as selection from "./controls/selection.js";
import * as sketches from "./controls/sketches.js";
import * as status from "./controls/status.js";
import * as toolbar from "./controls/toolbar.js";
import * as zoom from "./controls/zoom.js";
import * as research from "./research/index.js";
import * as share from "./share/index.js";
import * as tidy from "./tidy/index.js";

const app = new App();
Object.assign(window, { strokewise: app });

// The order is that of the menu and the buttons. Keeping starts the first sketch, so it follows all that watch for one.
const page = [colouring, status, menu, toolbar, sketches, opening, saving, editing, selection, classes, zoom, keyboard];
for (const feature of [...page, keeping, tidy, research, share, help]) feature.install(app);
