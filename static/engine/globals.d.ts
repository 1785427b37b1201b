// The build defines these constants.
declare const PYTHON_IMAGE: import("./python.js").Image;
declare const WORKER_URL: string;
/** `hashes` holds the integrity hash of every file, by its address in the site. */
declare const SITE: { version: string; hashes: Record<string, string> };

interface Window {
  earlyWorker?: import("./spawn.js").Spawned;
}
