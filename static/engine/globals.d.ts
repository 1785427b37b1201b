/** Defined by the build when it bundles the worker. */
declare const PYTHON_IMAGE: import("./python.js").Image;
/** Defined by the build when it bundles the service worker: every file's address and hash. */
declare const SITE_FILES: { version: string; hashes: Record<string, string> };
