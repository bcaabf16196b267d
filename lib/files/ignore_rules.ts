import ignore, { type Ignore } from "ignore";
import { firstOf } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import { joinPath, relativePath } from "../base/paths.ts";
import { linesOf } from "../base/text.ts";

/** No real pattern is longer, and a far longer one makes the regular expression engine throw. */
const LONGEST_PATTERN = 1024;
/** The time that a pattern takes to fail grows with a path's depth to the power of this. Real ones have one or two. */
const MOST_GLOBSTARS = 4;

/** Whether a line of an ignore file could hold the run for minutes. */
export function isCostly(line: string): boolean {
  return !line.startsWith("#") && (line.match(/(?<!\*)\*{2,}\/(?!\*{2,}\/)/g)?.length ?? 0) > MOST_GLOBSTARS;
}

/** The patterns of one ignore file, which speak of paths below `folder`. */
interface Layer {
  folder: string;
  patterns: Ignore;
}

/** The ignore files in force in one folder. Paths are relative to the top of the work tree. */
export class IgnoreRules {
  /** `layers` has the innermost file first, because the first that speaks of a path decides. */
  constructor(private readonly ignoreCase: boolean, private readonly layers: readonly Layer[] = []) {}

  /** These rules, overridden by the ignore file of `folder`. */
  withFile(folder: string, text: string): IgnoreRules {
    if (text === "") return this;
    const lines = linesOf(text).filter((line) => line.length <= LONGEST_PATTERN);
    // Leaving the line out would have plumb read what its author meant to hide.
    if (lines.some(isCostly)) {
      const place = folder === "" ? "the top folder" : JSON.stringify(folder);
      throw new InputError(`An ignore rule of ${place} has more than ${MOST_GLOBSTARS} "**/": write it with fewer`);
    }
    return new IgnoreRules(this.ignoreCase, [{ folder, patterns: this.#patterns().add(lines) }, ...this.layers]);
  }

  /** Whether an entry of the folder that was last entered is ignored. */
  ignores(path: string, isFolder: boolean): boolean {
    return firstOf(this.layers, (layer) => verdictOf(layer, path, isFolder)) ?? false;
  }

  /** Whether the rules ignore an entry of `folder` whatever its name, as `*` does. */
  ignoresAllIn(folder: string): boolean {
    const probe = joinPath(folder, "any name");
    return this.ignores(probe, false) && this.ignores(probe, true);
  }

  /**
   * The rules inside a folder that is not ignored. An outer file may still ignore it, overridden by an inner one; the
   * library would then ignore all below it, so that outer file is given the exception too.
   */
  enter(folder: string): IgnoreRules {
    const layers = this.layers.map((layer) => {
      if (!verdictOf(layer, folder, true)) return layer;
      const anyFolderAtThisDepth = relativePath(layer.folder, folder).replace(/[^/]+/g, "*");
      return { ...layer, patterns: this.#patterns().add(layer.patterns).add(`!/${anyFolderAtThisDepth}/`) };
    });
    return new IgnoreRules(this.ignoreCase, layers);
  }

  #patterns(): Ignore {
    return ignore({ ignoreCase: this.ignoreCase, allowRelativePaths: true });
  }
}

function verdictOf({ folder, patterns }: Layer, path: string, isFolder: boolean): boolean | undefined {
  const { ignored, unignored } = patterns.test(relativePath(folder, path) + (isFolder ? "/" : ""));
  return ignored || unignored ? ignored : undefined;
}
