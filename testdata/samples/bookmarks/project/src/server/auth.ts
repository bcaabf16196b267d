import type { NextFunction, Request, Response } from "express";
import { config } from "./config";

/** Lets a request through only with the administrator's token. */
export function requireAdmin(request: Request, response: Response, next: NextFunction): void {
  if (config.adminToken && request.get("x-admin") === config.adminToken) next();
  else response.sendStatus(403);
}
