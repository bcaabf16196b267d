/** The `git` source: authors, commits and files that change together, over the window of history that was read. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { memoize, once } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { clip, counted, linesOf, oneLine } from "../../../base/text.ts";
import type { History, LoggedCommit } from "../../../git/history.ts";
import { shieldQuote, WITHHELD } from "../../../guard/shield.ts";
import { authorsBehind, authorsCalled, handleOf } from "../local/authors.ts";
import { fileEntity, interleaved, type Link, pathOf, symbolsOf } from "../local/leads.ts";
import { nameMatcher, phraseMatcher, recordMatcher } from "../local/matchers.ts";
import { fits, type Matcher } from "../local/mentions.ts";
import type { Answer, Entity, Finding, Lead, Source } from "../types.ts";

/** A commit that changes more files than this is mostly a reformatting or a move, which ties none of them together. */
const SWEEP = 20;
const LONGEST_SUBJECT = 100;

export class GitSource implements Source {
  readonly #byPath = once(() => byPath(this.history().commits));
  readonly #byAuthor = once(() => Map.groupBy(this.history().commits, ({ author }) => author.name));
  readonly #commitEntity = memoize(commitEntity);

  constructor(private readonly codebase: Codebase, private readonly history: () => History) {}

  ask(subject: Entity): Answer {
    const answer = this.#answer(subject);
    return { ...answer, findings: injectionsAmong(answer.leads) };
  }

  #answer(subject: Entity): Answer {
    const { codebase } = this;
    const { type, name, aliases = [] } = subject;
    const { commits, unreadable, problem } = this.history();
    if (commits.length === 0 && problem) throw new Error(problem);
    if (commits.length === 0 && unreadable > 0) throw new Error("Git's objects are missing or damaged");
    if (type === "username") return { leads: this.#workOf(authorsBehind(name, this.history(), codebase)) };
    if (type === "person") return this.#ofPerson(commitsBy([name, ...aliases], commits));
    if (type === "commit") {
      return { leads: commits.filter(({ id }) => id === name).flatMap((it) => this.#ofCommit(it)) };
    }
    if (type === "concept") {
      const mentioning = this.#mentioning(commits, phraseMatcher(name), "medium");
      return { leads: interleaved(this.#workOf(authorsCalled(name, commits)), mentioning) };
    }

    const path = pathOf(codebase, subject);
    if (path === undefined) return { leads: [] };
    const own = this.#byPath().get(path) ?? [];
    if (type === "symbol") {
      const named = this.#mentioning(own, nameMatcher(symbolsOf(codebase, subject)[0].name), "medium");
      return { leads: interleaved(this.#authors(own, "authored-file-of", "medium"), named) };
    }
    const leads = interleaved(
      this.#authors(own, "authored", "high"),
      this.#authors(beforeMoves(path, commits), "authored-before-move", "high"),
      this.#companions(path, own),
      type === "adr" ? this.#mentioning(commits, recordMatcher(codebase, path), "high") : [],
      own.map((commit) => this.#commitLead(commit, { kind: "changed", isInbound: true, confidence: "high" })),
    );
    return { leads, attrs: own.length > 0 ? { commits: own.length, lastChanged: latestOf(own) } : undefined };
  }

  #authors(commits: LoggedCommit[], kind: string, confidence: Lead["confidence"]): Lead[] {
    return mostFirst(Map.groupBy(commits, ({ author }) => author.name)).map(([name, own]) =>
      leadFrom(own, { entity: this.#person(name), kind, isInbound: true, confidence })
    );
  }

  /** Sweeping commits are counted, so that the figures are git's, but the order goes by the others, and one alone is no tie. */
  #companions(path: string, commits: LoggedCommit[]): Lead[] {
    const shared = this.#stillThere(commits).filter(([other]) => other !== path).map(([other, own]) => (
      { other, own: sortedBy(own, (commit) => Number(isSweep(commit))), sweeps: own.filter(isSweep).length }
    ));
    const telling = shared.filter(({ own, sweeps }) => own.length > 1 || sweeps === 0);
    return sortedBy(telling, ({ own, sweeps }) => sweeps - own.length).map(({ other, own, sweeps }) => {
      const confidence = own.length - sweeps > 1 ? "medium" : "low";
      const lead = leadFrom(own, { entity: fileEntity(this.codebase, other), kind: "changes-with", confidence });
      return { ...lead, attrs: { ...lead.attrs, sweeps } };
    });
  }

  /** The authors that the subject is the same as, and then their files. */
  #workOf(people: Lead[]): Lead[] {
    const commits = commitsBy(people.map(({ entity }) => entity.name), this.history().commits);
    const confidence = people.every((lead) => lead.confidence === "high") ? "high" : "medium";
    return [
      ...people.map((lead) => ({ ...lead, entity: this.#person(lead.entity.name) })),
      ...this.#authored(commits, confidence),
    ];
  }

  #ofPerson(commits: LoggedCommit[]): Answer {
    const accounts = [...Map.groupBy(commits, handleOf)].flatMap(([name, [{ id }]]): Lead[] =>
      name
        ? [{ entity: { type: "username", name }, kind: "same-as", confidence: "high", evidence: [{ commit: id }] }]
        : []
    );
    return { leads: [...accounts, ...this.#authored(commits, "high")] };
  }

  #ofCommit(commit: LoggedCommit): Lead[] {
    const link = (entity: Entity, kind: string, isInbound: boolean): Lead => (
      { entity, kind, isInbound, confidence: "high", evidence: [{ commit: commit.id }] }
    );
    return [
      link(this.#person(commit.author.name), "authored", true),
      ...this.#stillThere([commit]).map(([path]) => link(fileEntity(this.codebase, path), "changed", false)),
    ];
  }

  #authored(commits: LoggedCommit[], confidence: Lead["confidence"]): Lead[] {
    return this.#stillThere(commits)
      .map(([path, own]) => leadFrom(own, { entity: fileEntity(this.codebase, path), kind: "authored", confidence }));
  }

  #mentioning(commits: LoggedCommit[], matcher: Matcher, confidence: Lead["confidence"]): Lead[] {
    return commits.filter(({ message }) =>
      matcher.hint.test(message) && linesOf(message).some((it) => fits(matcher, it))
    )
      .map((commit) => this.#commitLead(commit, { kind: "mentions", isInbound: true, confidence }));
  }

  #commitLead(commit: LoggedCommit, link: Omit<Link, "entity">): Lead {
    return { ...link, entity: this.#commitEntity(commit), evidence: [{ commit: commit.id }] };
  }

  /** The files of the codebase that the commits changed, the most often changed first. */
  #stillThere(commits: LoggedCommit[]): [string, LoggedCommit[]][] {
    return mostFirst(byPath(commits)).filter(([path]) => this.codebase.snapshot.files.has(path));
  }

  #person(name: string): Entity {
    const commits = this.#byAuthor().get(name)!;
    const summary = `${counted(commits.length, "commit")}, the latest on ${latestOf(commits)}`;
    return { type: "person", name, attrs: { summary } };
  }
}

/** The day on which a commit was authored, in UTC. */
export function dateOf({ author }: LoggedCommit): string {
  return new Date(author.time * 1000).toJSON()?.slice(0, 10) ?? "an unknown day";
}

function latestOf(commits: LoggedCommit[]): string {
  return dateOf(commits.reduce((latest, commit) => commit.author.time > latest.author.time ? commit : latest));
}

function isSweep({ paths }: LoggedCommit): boolean {
  return paths.length > SWEEP;
}

function injectionsAmong(leads: Lead[]): Finding[] {
  return leads.filter(({ entity }) => entity.attrs?.subject === WITHHELD).map(({ entity }) => ({
    kind: "injection-attempt",
    detail: "The commit's message is addressed to an agent",
    evidence: { commit: entity.name },
  }));
}

function commitEntity(commit: LoggedCommit): Entity {
  // It is screened whole, since a secret or an order may run over several lines.
  const subject = clip(oneLine(shieldQuote(commit.message).split("\n", 1)[0]), LONGEST_SUBJECT);
  const [date, author] = [dateOf(commit), commit.author.name];
  return {
    type: "commit",
    name: commit.id,
    attrs: { summary: `${subject} (${author}, ${date})`, subject, author, date },
  };
}

function leadFrom(commits: LoggedCommit[], link: Link): Lead {
  const [first, ...rest] = commits.map(({ id }) => ({ commit: id }));
  return { ...link, evidence: [first, ...rest], attrs: { commits: commits.length, latest: latestOf(commits) } };
}

/** The commits that changed a file under its earlier paths. */
function beforeMoves(path: string, commits: LoggedCommit[]): LoggedCommit[] {
  const earlier: LoggedCommit[] = [];
  let current = path;
  for (const commit of commits) {
    if (current !== path && commit.paths.includes(current)) earlier.push(commit);
    current = commit.movedFrom.get(current) ?? current;
  }
  return earlier;
}

function commitsBy(names: string[], commits: LoggedCommit[]): LoggedCommit[] {
  return commits.filter(({ author }) => names.includes(author.name));
}

function byPath(commits: LoggedCommit[]): Map<string, LoggedCommit[]> {
  const groups = new Map<string, LoggedCommit[]>();
  for (const commit of commits) {
    for (const path of commit.paths) (groups.get(path) ?? groups.set(path, []).get(path)!).push(commit);
  }
  return groups;
}

/** Among equals, the most recent stays first. */
function mostFirst(groups: Map<string, LoggedCommit[]>): [string, LoggedCommit[]][] {
  return sortedBy(groups, ([, commits]) => -commits.length);
}
