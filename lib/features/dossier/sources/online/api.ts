/** A client for a JSON API that keeps to the service's pace, and keeps its key to the service's origin. */

import type * as z from "zod";
import type { Http, HttpResponse } from "../../../../base/ports.ts";
import { NETWORK_POLICY } from "../../../../guard/network_policy.ts";
import { redirectTarget } from "../../../../guard/urls.ts";
import { decodeText } from "../../../../text/decode.ts";
import type { Allowance } from "../../types.ts";
import { isSuccess, LONGEST_WAIT_SECONDS, sendOne, Turns } from "./request.ts";

const MAX_BYTES = 4 * 1024 ** 2;
const MOST_RETRIES = 2;
const UNSTATED_WAIT_SECONDS = 60;
const PASSING_FAILURES = [502, 503, 504];

/** What sets one API apart. */
export interface Service {
  name: string;
  /** Paths are resolved against this, and nothing is requested from another origin. */
  base: string;
  headers?: Record<string, string>;
  tariff?: string;
  /** The longest pause to sit out, for a service that asks for more than `LONGEST_WAIT_SECONDS` in ordinary use. */
  longestWaitSeconds?: number;
  /** What a status means for the user, where the service gives it a meaning. */
  remedies?: Record<number, string | undefined>;
  /** Whether a request was turned away for its rate, beyond status 429. */
  isLimited?(response: HttpResponse): boolean;
  /** The seconds until the next request is welcome, where an answer says so other than by `Retry-After`. */
  pause?(response: HttpResponse): number | undefined;
}

/** The service did not give what was asked. The message quotes nothing of its answer. */
export class ApiError extends Error {
  override name = "ApiError";
}

/** Sends one request at a time, as these services ask of their clients. */
export class Api {
  private readonly turns = new Turns();
  private pauseSeconds = 0;
  private hasGivenUp = false;

  constructor(private readonly http: Http, private readonly service: Service) {}

  /** The answer to a GET, after redirects and retries. */
  get(path: string, allowance: Allowance): Promise<HttpResponse> {
    return this.turns.take(async () => {
      let url = new URL(path, this.service.base).href;
      for (let redirects = 0; redirects <= NETWORK_POLICY.mostRedirects; redirects++) {
        const response = await this.sendPatiently(url, allowance);
        const target = redirectTarget(response);
        if (target === undefined) return response;
        url = target;
      }
      throw this.failure("redirects too often");
    });
  }

  /** The body of a successful answer. Throws an `ApiError` for any other, and for a body of another shape. */
  read<Schema extends z.ZodType>(response: HttpResponse, schema: Schema): z.output<Schema> {
    const remedy = this.service.remedies?.[response.status];
    const failure = (what: string) => this.failure(remedy ? `${what}; ${remedy}` : what);
    if (!isSuccess(response)) throw failure(`answered with status ${response.status}`);
    const result = schema.safeParse(jsonOf(response));
    if (!result.success) throw failure("did not answer with the JSON that it documents");
    return result.data;
  }

  private async sendPatiently(url: string, allowance: Allowance): Promise<HttpResponse> {
    const { base, headers, tariff, isLimited, pause, longestWaitSeconds = 0 } = this.service;
    if (URL.parse(url)?.origin !== new URL(base).origin) throw this.failure("pointed to another site");
    for (let retries = 0;; retries++) {
      // A wait that outlasts the run would lose what the other services answered.
      const affordable = Math.min(longestWaitSeconds, allowance.secondsLeft() - NETWORK_POLICY.requestSeconds);
      this.hasGivenUp ||= this.pauseSeconds > Math.max(LONGEST_WAIT_SECONDS, affordable);
      if (this.hasGivenUp) throw this.rateLimit();
      const request = { url, headers, maxBytes: MAX_BYTES, delayMs: this.pauseSeconds * 1000 };
      const response = await sendOne(this.http, request, allowance, tariff);
      const wasLimited = response.status === 429 || isLimited?.(response);
      const stated = retryAfter(response) ?? pause?.(response);
      if (!wasLimited && !PASSING_FAILURES.includes(response.status)) {
        this.pauseSeconds = stated ?? 0;
        return response;
      }
      this.pauseSeconds = Math.max(stated ?? (wasLimited ? UNSTATED_WAIT_SECONDS : 0), 2 ** retries);
      if (retries < MOST_RETRIES) continue;
      if (!wasLimited) return response;
      this.pauseSeconds = Math.max(this.pauseSeconds, UNSTATED_WAIT_SECONDS);
      this.hasGivenUp = true;
    }
  }

  private rateLimit(): ApiError {
    const remedy = this.service.remedies?.[429];
    const minutes = Math.ceil(this.pauseSeconds / 60);
    return this.failure(`takes no more requests for now; try again in ${minutes} min${remedy ? `, or ${remedy}` : ""}`);
  }

  private failure(what: string): ApiError {
    return new ApiError(`${this.service.name} ${what}`);
  }
}

/** The seconds from an answer until `time`, by the server's own clock; undefined when either is not given. */
export function secondsUntil(time: number, { headers }: HttpResponse): number | undefined {
  const seconds = (time - Date.parse(headers.date ?? "")) / 1000;
  return Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
}

function retryAfter(response: HttpResponse): number | undefined {
  const value = response.headers["retry-after"] ?? "";
  return /^\d+$/.test(value) ? Number(value) : secondsUntil(Date.parse(value), response);
}

function jsonOf({ body }: HttpResponse): unknown {
  try {
    return JSON.parse(decodeText(body));
  } catch {
    return undefined;
  }
}
