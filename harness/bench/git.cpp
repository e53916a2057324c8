#include "harness/bench/git.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "harness/bench/tools.hpp"
#include "harness/experiment/errors.hpp"

namespace ochre::bench {
namespace {

/// Hooks set variables that would send any git command to the user's own repository and index.
std::vector<std::string> git_in(const Path& folder, const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"env",
                                   "-u",
                                   "GIT_DIR",
                                   "-u",
                                   "GIT_WORK_TREE",
                                   "-u",
                                   "GIT_INDEX_FILE",
                                   "-u",
                                   "GIT_COMMON_DIR",
                                   "git",
                                   "--no-optional-locks",
                                   "-c",
                                   "core.hooksPath=/dev/null",
                                   "-C",
                                   folder};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

std::vector<std::string> git_lines(const Path& folder, const std::vector<std::string>& arguments,
                                   const std::vector<std::string>& input = {}) {
  std::string text;
  for (const std::string& line : input) text += line + '\n';
  return lines_of(output_of("git " + arguments[0], git_in(folder, arguments), text));
}

}  // namespace

std::optional<Repository> Repository::here() {
  try {
    const std::vector<std::string> top = git_lines(".", {"rev-parse", "--show-toplevel"});
    return top.empty() ? std::nullopt : std::optional(Repository(top[0]));
  } catch (const ToolFailure&) {
    return std::nullopt;
  }
}

Repository Repository::required() {
  if (std::optional<Repository> found = here()) return *found;
  throw InputError("this needs git, and a working folder inside a git repository");
}

bool Repository::is_dirty() const {
  return !git_lines(top_, {"status", "--porcelain", "--untracked-files=no"}).empty();
}

std::vector<std::optional<std::string>> Repository::commits(
    const std::vector<std::string>& revisions) const {
  std::vector<std::string> questions;
  for (std::string revision : revisions) {
    std::ranges::replace(revision, '\n', '?');
    questions.push_back(revision + "^{commit}");
  }
  std::vector<std::optional<std::string>> hashes;
  // Any other reply is the question, a space, and why it has no answer.
  for (const std::string& reply :
       git_lines(top_, {"cat-file", "--batch-check=%(objectname)"}, questions))
    hashes.push_back(reply.find(' ') == std::string::npos ? std::optional(reply) : std::nullopt);
  return hashes;
}

std::string Repository::commit(const std::string& revision) const {
  if (const std::optional<std::string> hash = commits({revision}).at(0)) return *hash;
  throw InputError(
      fmt::format("{} is not a revision of the repository at {}", revision, top_.string()));
}

std::vector<std::string> Repository::range(const std::string& revisions,
                                           const std::vector<std::string>& paths) const {
  const std::size_t dots = revisions.find("..");
  if (dots == std::string::npos) return {commit(revisions)};
  const auto end = [&](const std::string& name) { return commit(name.empty() ? "HEAD" : name); };
  std::vector<std::string> arguments{
      "rev-list", "--first-parent", "--reverse",
      end(revisions.substr(0, dots)) + ".." + end(revisions.substr(dots + 2)), "--"};
  arguments.insert(arguments.end(), paths.begin(), paths.end());
  std::vector<std::string> found = git_lines(".", arguments);
  if (found.empty())
    throw InputError("there is no commit in " + revisions +
                     (paths.empty() ? "" : " that changes those paths"));
  return found;
}

std::vector<std::string> Repository::ancestry(const std::vector<std::string>& tips) const {
  if (tips.empty()) return {};
  return git_lines(top_, {"rev-list", "--topo-order", "--reverse", "--stdin"}, tips);
}

std::vector<std::string> Repository::first_parents(const std::string& revision) const {
  return git_lines(top_, {"rev-list", "--first-parent", commit(revision), "--"});
}

bool Repository::is_ancestor(const std::string& earlier, const std::string& later) const {
  return git_lines(top_, {"rev-list", "-1", earlier, "^" + later, "--"}).empty();
}

void Repository::check_out(const std::string& commit, const Path& folder) const {
  if (!exists(folder)) {
    git_lines(top_, {"clone", "--quiet", "--shared", "--no-checkout", "--", top_, folder});
    // Git shares nothing of a shallow repository, and copies only what its branches hold.
    const Path common = top_ / git_lines(top_, {"rev-parse", "--git-common-dir"}).at(0);
    if (exists(common / "shallow")) {
      replace_file(folder / ".git/objects/info/alternates", (common / "objects").string() + '\n');
      copy_file(common / "shallow", folder / ".git/shallow",
                std::filesystem::copy_options::overwrite_existing);
    }
  }
  git_lines(folder, {"checkout", "--quiet", "--force", "--detach", commit});
}

}  // namespace ochre::bench
