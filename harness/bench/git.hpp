// What benchmarking needs of git. Nothing here changes the user's repository or its files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/store/file.hpp"

namespace ochre::bench {

class Repository {
 public:
  /// The one that holds the working folder, if git is installed and there is one.
  static std::optional<Repository> here();
  /// The same, but it throws InputError.
  static Repository required();

  const Path& top() const { return top_; }
  /// Whether tracked files differ from HEAD.
  bool is_dirty() const;

  /// Each one's full hash, or nothing if it is no commit here.
  std::vector<std::optional<std::string>> commits(const std::vector<std::string>& revisions) const;
  /// Throws InputError.
  std::string commit(const std::string& revision) const;
  /// One commit, or for "A..B" the first parents after A up to B, oldest first. With `paths`, a
  /// range has only those that change one. Throws InputError.
  std::vector<std::string> range(const std::string& revisions,
                                 const std::vector<std::string>& paths) const;
  /// These commits and all their ancestors, each after its parents.
  std::vector<std::string> ancestry(const std::vector<std::string>& tips) const;

  /// The commit and its first parents. Throws InputError.
  std::vector<std::string> first_parents(const std::string& revision) const;
  bool is_ancestor(const std::string& earlier, const std::string& later) const;

  /// Makes `folder` a working tree of this commit. It is a clone that borrows this repository's
  /// objects: unlike `git worktree`, it runs no hooks and leaves no entry behind if we are killed.
  void check_out(const std::string& commit, const Path& folder) const;

 private:
  explicit Repository(Path top) : top_(std::move(top)) {}

  Path top_;
};

}  // namespace ochre::bench
