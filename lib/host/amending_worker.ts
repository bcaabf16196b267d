/** The entry of the worker that writes approved changes. It answers the command through the port that it is given. */

import { type LocatedAmendment, makeChanges } from "./amending.ts";
import { receiveFromLauncher, replyWith } from "./worker_link.ts";

const { data: changes, ports: [command] } = await receiveFromLauncher<LocatedAmendment[]>();
try {
  makeChanges(changes);
  command.postMessage(undefined);
} catch (error) {
  replyWith(command, error);
}
