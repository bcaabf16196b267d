const wordsOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** The first segments of what Ruby ships to be required, its default and bundled gems included. */
export const STANDARD_FEATURES = wordsOf(
  `English abbrev base64 benchmark bigdecimal bundler cgi continuation coverage csv date delegate did_you_mean digest
  drb enumerator erb etc expect fcntl fiber fiddle fileutils find forwardable getoptlong io ipaddr irb java json logger
  matrix mkmf monitor mutex_m net nkf objspace observer open-uri open3 openssl optparse ostruct pathname pp prettyprint
  prime pstore psych pty random rbconfig rdoc readline reline resolv ripper rubygems securerandom set shellwords
  singleton socket stringio strscan syslog tempfile thread time timeout tmpdir tsort un uri weakref yaml zlib`,
);

/** The methods that every object, class or module has. */
export const CORE_METHODS = wordsOf(
  `Array Complex Float Hash Integer Rational String __dir__ __method__ abort alias_method at_exit attr attr_accessor
  attr_reader attr_writer autoload binding block_given? caller caller_locations catch class class_eval const_defined?
  const_get const_set define_method define_singleton_method dup eval exec exit extend fail format freeze frozen? include
  inspect instance_eval instance_exec instance_of? instance_variable_get instance_variable_set is_a? kind_of? lambda load
  loop method method_defined? module_eval module_function nil? p prepend print printf private private_class_method
  private_constant proc protected public public_send puts raise rand remove_method require require_relative respond_to?
  send singleton_class sleep spawn sprintf system tap then throw to_s trap undef_method warn`,
);

/** The methods of `Enumerable` that go through `each`, less those that a collection often has a faster way for. */
export const ENUMERATING = wordsOf(
  `all? any? collect detect each_cons each_slice each_with_index each_with_object entries filter filter_map find flat_map
  group_by inject map max_by min_by none? partition reduce reject select sort sort_by sum tally to_a to_set zip`,
);
