import { upload } from "./upload.ts";

export function main(): void {
  upload("report.csv");
}
