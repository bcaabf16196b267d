/** Prints the third-party licences that must go with an executable. */

import { thirdPartyNotices } from "./build/notices.ts";
import { runScript } from "./build/script.ts";

await runScript(thirdPartyNotices);
