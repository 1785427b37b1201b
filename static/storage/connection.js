/** @import {IDBPDatabase} from "idb" */
import { openDB } from "idb";

/**
 * Gives a function that opens version 1 of a database. Safari drops connections in the background, so a lost one is opened afresh.
 * @param {string} name @param {(db: IDBPDatabase) => void} upgrade makes the stores
 */
export function connector(name, upgrade) {
  /** @type {Promise<IDBPDatabase> | undefined} */
  let connection;
  const forget = () => {
    connection = undefined;
  };
  return async () => {
    connection ??= openDB(name, 1, {
      upgrade,
      // An open connection would keep a newer release in another tab waiting for ever.
      blocking(_current, _wanted, event) {
        /** @type {IDBDatabase} */ (event.target).close();
        forget();
      },
      terminated: forget,
    });
    connection.catch(forget);
    return connection;
  };
}
