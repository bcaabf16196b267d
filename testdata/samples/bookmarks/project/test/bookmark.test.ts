import { describe, expect, it } from "vitest";
import { InvalidUrlError, normalizeUrl } from "@shared/bookmark";

describe("normalizeUrl", () => {
  it("drops the fragment", () => {
    expect(normalizeUrl("https://example.com/a#top")).toBe("https://example.com/a");
  });

  it("refuses what is no link", () => {
    expect(() => normalizeUrl("soup")).toThrow(InvalidUrlError);
  });
});
