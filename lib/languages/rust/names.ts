/** What Rust's names say by their spelling, and those that need no import. */

import type { CollectionResult, Wrapper } from "../linking.ts";

const words = (list: string) => list.trim().split(/\s+/);
const each = <T>(list: string, value: T) => Object.fromEntries(words(list).map((word) => [word, value]));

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

/** An `Option` or a `Result` counts as a list of at most one, so that its methods are not those of its content. */
export const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  ...each<Wrapper>(
    "Arc Box Cow Future Lazy LazyCell LazyLock MutexGuard Pin Rc Ref RefMut RwLockReadGuard RwLockWriteGuard",
    "pointer",
  ),
  ...each<Wrapper>(
    `BTreeSet BinaryHeap Cell DoubleEndedIterator ExactSizeIterator HashSet IndexSet IntoIterator Iterator LinkedList
    Mutex OnceCell OnceLock Option RefCell Result RwLock Vec VecDeque Weak`,
    "list",
  ),
  ...each<Wrapper>("BTreeMap FxHashMap HashMap IndexMap", "map"),
};

export const COLLECTION_METHODS: Readonly<Record<string, CollectionResult>> = {
  ...each<CollectionResult>(
    `borrow borrow_mut expect get_or_init get_or_insert get_or_insert_with into_inner or_default or_insert
    or_insert_with swap_remove unwrap unwrap_or unwrap_or_default unwrap_or_else`,
    "element",
  ),
  ...each<CollectionResult>(
    `as_deref as_deref_mut as_mut as_mut_slice as_ref as_slice by_ref chain cloned collect context copied filter inspect
    lock map_err ok ok_or ok_or_else or or_else peekable read rev skip skip_while step_by take take_while to_vec upgrade
    with_context write`,
    "same",
  ),
  ...each<CollectionResult>(
    `back entry find first first_mut front get get_mut into_values last last_mut max_by max_by_key min_by min_by_key
    next next_back nth peek pop pop_back pop_front values values_mut`,
    "values",
  ),
  ...each<CollectionResult>("drain into_iter iter iter_mut", "items"),
  ...each<CollectionResult>("into_keys keys", "keys"),
  enumerate: "entries",
};

/** The methods of `Option`, `Result` and iterators whose closure receives something other than the content. */
export const NOT_GIVEN_CONTENT: ReadonlySet<string> = new Set(
  words("fold inspect_err is_err_and map_err map_or_else or_else retain rfold scan try_fold unwrap_or_else"),
);
