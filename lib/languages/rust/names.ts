/** What Rust's names say by their spelling, and those that need no import. */

export const words = (list: string): string[] => list.trim().split(/\s+/);

/** Types, variants and constants start in upper case; modules, functions and variables do not. */
export function isCapitalised(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}

export const STANDARD_CRATES: ReadonlySet<string> = new Set(words("alloc core proc_macro std test"));

/** The prelude, the primitive types, and the tools that attributes address. */
export const BUILT_IN: ReadonlySet<string> = new Set(words(`
  AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend From FromIterator Future
  Into IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned ToString
  TryFrom TryInto Unpin Vec align_of drop size_of size_of_val
  bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize
  clippy diagnostic rustdoc rustfmt`));

/** The methods of `Option`, `Result` and iterators whose closure receives something other than the content. */
export const NOT_GIVEN_CONTENT: ReadonlySet<string> = new Set(
  words("fold inspect_err is_err_and map_err map_or_else or_else retain rfold scan try_fold unwrap_or_else"),
);
