/** The calls of Java and Kotlin, and the part of the standard library that the linker can see through. */

import { byName, conversionsOf, typeOfLiteral, words } from "../managed/library.ts";
import type { BuiltinTypes, Semantics } from "../semantics.ts";

const BOXED = "Number Comparable Serializable";

const TYPES: BuiltinTypes = {
  ofConstant: (constant) => constant.is === "text" ? "String" : typeOfLiteral(constant.value),
  conversions: conversionsOf({
    String: "CharSequence Comparable Serializable",
    Class: "Type AnnotatedElement GenericDeclaration Serializable",
    boolean: "Boolean Comparable Serializable",
    char: "int long float double Character Comparable Serializable",
    byte: `short int long float double Byte ${BOXED}`,
    short: `int long float double Short ${BOXED}`,
    int: `long float double Integer ${BOXED}`,
    long: `float double Long ${BOXED}`,
    float: `double Float ${BOXED}`,
    double: `Double ${BOXED}`,
    Boolean: "Comparable Serializable boolean",
    Character: "Comparable Serializable char int long float double",
    Byte: `${BOXED} byte short int long float double`,
    Short: `${BOXED} short int long float double`,
    Integer: `${BOXED} int long float double`,
    Long: `${BOXED} long float double`,
    Float: `${BOXED} float double`,
    Double: `${BOXED} double`,
  }),
  synonyms: new Map([["Int", "int"], ["Char", "char"]]),
  roots: new Set(["Object", "Any"]),
  methods: new Map(
    Object.entries({
      AutoCloseable: "close",
      Callable: "call",
      Cloneable: "",
      Closeable: "close",
      Comparable: "compareTo",
      Comparator: "compare reversed thenComparing thenComparingDouble thenComparingInt thenComparingLong",
      Consumer: "accept andThen",
      Enum: "compareTo describeConstable getDeclaringClass name ordinal valueOf values",
      Function: "andThen apply compose",
      Iterable: "forEach iterator spliterator",
      Iterator: "forEachRemaining hasNext next remove",
      Predicate: "and apply negate or test",
      Runnable: "run",
      Serializable: "",
      Supplier: "get",
    }).map(([type, list]) => [type, words(list)]),
  ),
  enumBase: "Enum",
};

const WRAPPERS = byName({
  list: `Iterable Iterator Collection List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet SortedSet Queue Deque
    ArrayDeque Stream Optional ThreadLocal AtomicReference WeakReference Class Array Sequence MutableList MutableSet
    MutableCollection`,
  map: "Map HashMap LinkedHashMap TreeMap SortedMap ConcurrentMap ConcurrentHashMap MutableMap",
});

const COLLECTION_METHODS = byName({
  element: `get getValue getOrDefault getOrPut getOrNull computeIfAbsent next peek poll pop getFirst getLast removeFirst
    removeLast orElse orElseGet orElseThrow first firstOrNull last lastOrNull single singleOrNull find cast`,
  same: `iterator stream filter filterNot filterNotNull sorted sortedBy distinct distinctBy reversed subList limit skip
    take drop findFirst findAny toList toSet toMutableList asSequence onEach orEmpty`,
  values: "values",
  keys: "keySet",
});

const VISITORS = new Set(words(`
  forEach onEach filter filterNot removeIf ifPresent anyMatch allMatch noneMatch map mapNotNull flatMap any all none
  find first firstOrNull last lastOrNull single singleOrNull count sortedBy groupBy associate associateBy sumOf
  partition distinctBy joinToString takeWhile dropWhile indexOfFirst
`));

export const JVM_SEMANTICS: Semantics = {
  hasNominalTypes: true,
  overloading: { by: "method lookup" },
  operators: { callMethod: "invoke" },
  library: {
    types: TYPES,
    wrappers: WRAPPERS,
    collectionMethods: COLLECTION_METHODS,
    universalMethods: new Set(["clone", "equals", "finalize", "hashCode", "toString"]),
    passThrough: /(?:^|\.)(?:requireNonNull|requireNotNull|checkNotNull)$/,
    visitsElements: (method) => VISITORS.has(method),
  },
};
