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

class ArrayReader;

class ResultFile {
 public:
  /// Reads the header and the tables. Arrays stay on disk until asked for.
  explicit ResultFile(Path path);
  ResultFile(ResultFile&&) noexcept;
  ~ResultFile();

  const Path& path() const { return path_; }
  const Header& header() const { return header_; }
  /// The stored bytes of a file that the config names. Throws InputError if there are none.
  std::string input(const std::string& named_path) const;
  const Table& trials() const { return trials_; }
  /// Has no rows if the experiment combined no trials.
  const Table& summary() const { return summary_; }
  const std::vector<ArrayInfo>& arrays() const;
  const std::vector<ArrayInfo>& summary_arrays() const;

  bool is_ok(std::size_t row) const { return status_->text(row) == "ok"; }
  std::size_t failures() const;
  /// Takes the failed trials out of `rows`, and returns how many there were.
  std::size_t drop_failed(Rows& rows) const;
  /// The id of the build that computed a trial.
  std::string build(std::size_t row) const;
  /// A trial's array, without padding. Empty if it failed, or the array is not stored.
  std::optional<Array> array(const std::string& name, std::size_t row) const;
  /// Empty if that row of the summary has no such array.
  std::optional<Array> summary_array(const std::string& name, std::size_t row) const;
  Rows summary_rows_with(const std::string& name) const;
  /// A trial with its outputs placed as `outputs` declares them.
  Record record(std::size_t row, const Outputs& outputs) const;

 private:
  struct Storage;

  void load();
  std::optional<Array> read(ArrayReader& reader, const std::string& name,
                            std::int64_t number) const;
  [[noreturn]] void fail(const std::string& cause) const;

  Path path_;
  Header header_;
  Table trials_;
  Table summary_;
  const Column* status_ = nullptr;
  std::unique_ptr<Storage> storage_;
};

}  // namespace ochre
