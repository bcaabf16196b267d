/** How every online source sends a request. */

import { HttpError } from "../../../../base/errors.ts";
import type { Http, HttpRequest, HttpResponse } from "../../../../base/ports.ts";
import { type Allowance, LimitReached } from "../../types.ts";

/** A service that asks for a longer pause than this is left alone for the rest of the run. */
export const LONGEST_WAIT_SECONDS = 10;

/** Pays for one request and sends it. A redirect is the caller's to follow, so that each is paid for too. */
export async function sendOne(
  http: Http,
  request: HttpRequest,
  allowance: Allowance,
  tariff?: string,
): Promise<HttpResponse> {
  allowance.spend(tariff);
  try {
    return await http.send({ ...request, redirect: "manual", signal: allowance.signal });
  } catch (error) {
    throw error instanceof HttpError && allowance.signal.aborted ? new LimitReached("timeout") : error;
  }
}

/** Runs tasks one at a time, in the order given. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<T>(task: () => Promise<T>): Promise<T> {
    const result = this.last.then(task);
    this.last = result.catch(() => {});
    return result;
  }
}

/** Whether the status is one of 200 to 299. */
export function isSuccess({ status }: HttpResponse): boolean {
  return status >= 200 && status < 300;
}
