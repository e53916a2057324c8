// Reads result files. All faults in a file are thrown as InputError. Use it from one thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/store/file.hpp"
#include "harness/store/header.hpp"
#include "harness/store/record.hpp"
#include "harness/store/table.hpp"

namespace ochre {

class ResultFile {
 public:
  /// Reads the header and the tables. Arrays stay on disk until asked for.
  explicit ResultFile(Path path);
  ResultFile(ResultFile&&) noexcept;
  ~ResultFile();

  const Path& path() const { return path_; }
  const Header& header() const { return header_; }
  const Table& trials() const { return trials_; }
  /// Has no rows if the experiment combined no trials.
  const Table& summary() const { return summary_; }
  const std::vector<ArrayInfo>& arrays() const { return arrays_; }

  bool is_ok(std::size_t row) const { return status_->text(row) == "ok"; }
  std::size_t failures() const;
  /// Takes the failed trials out of `rows`, and returns how many there were.
  std::size_t drop_failed(Rows& rows) const;
  /// The id of the build that computed a trial.
  std::string build(std::size_t row) const;
  /// A trial's array, without padding. Empty if it failed, or the array is not stored.
  std::optional<Array> array(const std::string& name, std::size_t row) const;
  /// A trial with its outputs placed as `outputs` declares them.
  Record record(std::size_t row, const Outputs& outputs) const;

 private:
  struct Storage;

  void load();
  [[noreturn]] void fail(const std::string& cause) const;

  Path path_;
  Header header_;
  Table trials_;
  Table summary_;
  std::vector<ArrayInfo> arrays_;
  const Column* status_ = nullptr;
  std::unique_ptr<Storage> storage_;
};

}  // namespace ochre
