import { checkDependencies as check } from "../../../tests/support/catalog.ts";

check("reads a gemspec and its Gemfile as one package", {
  "a.gemspec": 'Gem::Specification.new do |s|\n  s.add_dependency "rack", ">= 3", "< 4"\n  s.add_dependency "b"\nend\n',
  "Gemfile": `gemspec
gem "b", path: "b" # gem "no"
group :test do
  if x
    gem "c", "~> 1.0", tag: "2"
  end
  gem "d"
end
gem "e", group: :docs`,
  "Gemfile.lock": "GEM\n  specs:\n    d (1.2-x86_64-linux)\n      rack (>= 1)\n    rack (3.1.0)\n",
}, [
  ".: rack >= 3, < 4 runtime -> 3.1.0",
  ".: b - runtime -> local",
  ".: b - dev -> local",
  ".: c ~> 1.0 test",
  ".: d - test -> 1.2",
  ".: e - docs",
]);
