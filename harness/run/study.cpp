#include "harness/run/study.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include <fmt/core.h>

#include "harness/run/build_info.hpp"
#include "harness/run/provenance.hpp"
#include "harness/run/publish.hpp"
#include "harness/run/runner.hpp"
#include "harness/store/journal.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {
namespace {

/// Whether every array flagged in `part` is flagged in `whole`.
bool includes(const std::vector<bool>& whole, const std::vector<bool>& part) {
  return std::equal(part.begin(), part.end(), whole.begin(), whole.end(), std::less_equal{});
}

/// Decides what of earlier runs a study can take over.
class Inheritance {
 public:
  Inheritance(const Plan& plan, const std::vector<std::size_t>& numbers,
              const StudyOptions& options)
      : plan_(plan), options_(options) {
    for (const std::size_t number : numbers) wanted_.insert(plan.identity(number));
  }

  void vet(Journal& journal) const {
    const auto& entries = journal.entries();
    const bool is_foreign = std::any_of(entries.begin(), entries.end(), [&](const auto& entry) {
      const std::vector<bool>& arrays = entry.second.has_array;
      return entry.second.ok &&
             !(wanted_.contains(entry.first) && includes(plan_.config().stored, arrays));
    });
    const bool is_other_build = std::any_of(journal.builds().begin(), journal.builds().end(),
                                            [&](const auto& build) { return refuses(build); });
    if (!is_foreign && !is_other_build) return;
    if (options_.overwrite) return journal.clear();
    if (is_foreign) refuse(journal.path(), "an unfinished run of another config");
    refuse_build(journal.path());
  }

  void vet(const ResultFile& file) const {
    const Table& trials = file.trials();
    const Column& identities = trials["identity"];
    const Column* builds = trials.find("build");
    for (std::size_t row = 0; row < trials.size(); ++row) {
      if (file.is_ok(row) && !wanted_.contains(identities.code(row))) {
        refuse(file.path(), "results of another config");
      }
    }
    const std::vector<std::string> declared = names_of(plan_.experiment().schema.outputs.arrays);
    for (const ArrayInfo& array : file.arrays()) {
      const auto found = std::find(declared.begin(), declared.end(), array.name);
      if (found == declared.end() || !plan_.config().stored[found - declared.begin()]) {
        refuse(file.path(),
               fmt::format("the array {}, which this config does not keep", array.name));
      }
    }
    const std::string main_build = file.header().text("build");
    for (std::size_t row = 0; row < trials.size(); ++row) {
      if (file.is_ok(row) && refuses(builds != nullptr ? to_text(builds->at(row)) : main_build))
        refuse_build(file.path());
    }
  }

 private:
  bool refuses(const std::string& build) const {
    return build != build_info::id && !options_.mix_builds;
  }

  [[noreturn]] static void refuse(const Path& path, const std::string& contents) {
    throw InputError(
        fmt::format("{} holds {}; choose another file with -o, or replace it with --overwrite",
                    path.string(), contents));
  }
  [[noreturn]] static void refuse_build(const Path& path) {
    throw InputError(
        fmt::format("{} holds results of another build of ochre; keep them with --mix-builds, "
                    "compute them again with --overwrite, or choose another file with -o",
                    path.string()));
  }

  const Plan& plan_;
  const StudyOptions& options_;
  std::unordered_set<Identity> wanted_;
};

bool is_done(const Journal& journal, const Plan& plan, Identity identity) {
  const auto found = journal.entries().find(identity);
  return found != journal.entries().end() && found->second.ok &&
         includes(found->second.has_array, plan.config().stored);
}

/// Whether a file already is what this run would write.
bool is_current(const ResultFile& file, const Header& header, std::size_t trials) {
  const Rows rows = file.trials().all_rows();
  return file.header()["config"] == header["config"] && rows.size() == trials &&
         std::all_of(rows.begin(), rows.end(), [&](std::size_t row) { return file.is_ok(row); });
}

ResultFile open_existing(const Path& path) {
  try {
    return ResultFile(path);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; choose another file with -o, or replace it with --overwrite",
                                 error.what()));
  }
}

}  // namespace

StudyOutcome run_study(const Plan& plan, const StudyOptions& options) {
  std::vector<std::size_t> numbers(plan.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const Header header = provenance(plan, options.threads);

  Journal journal(options.output);
  const Inheritance inheritance(plan, numbers, options);
  inheritance.vet(journal);
  // An empty file is what mktemp leaves.
  if (!options.overwrite && exists(options.output) && !is_empty(options.output)) {
    const ResultFile file = open_existing(options.output);
    inheritance.vet(file);
    if (journal.entries().empty() && is_current(file, header, numbers.size()))
      return {0, numbers.size()};
    const Column& identities = file.trials()["identity"];
    for (std::size_t row = 0; row < file.trials().size(); ++row) {
      if (file.is_ok(row) && !is_done(journal, plan, identities.code(row))) {
        journal.append(file.record(row, plan.experiment().schema.outputs));
      }
    }
  }

  std::vector<std::size_t> pending;
  std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(pending),
               [&](std::size_t number) { return !is_done(journal, plan, plan.identity(number)); });
  try {
    run_trials(plan, pending, options.workers,
               [&](std::size_t, const Record& record) { journal.append(record); });
    publish(plan, numbers, journal, header, options.output);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}. {} finished trials are safe in the journal; the same command resumes",
                    error.what(), journal.entries().size()));
  }
  return {pending.size(), numbers.size() - pending.size()};
}

}  // namespace ochre
