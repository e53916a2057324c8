// Options that several commands share: which trials to look at, and what to ask of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "harness/answers/comparison.hpp"
#include "harness/cli/command.hpp"
#include "harness/run/inheritance.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// A command's own options, followed by the shared ones of these names.
std::vector<Option> options(const std::vector<std::string>& shared, std::vector<Option> own = {});
/// As `options`, for a command that compares the chosen trials.
std::vector<Option> question_options(std::vector<Option> own);

enum class SortUnit : std::uint8_t { trial, setting };

/// Applies --where and --sort. Throws InputError if no trial is left.
Rows chosen_rows(const Invocation& call, const ResultFile& file, SortUnit unit);

/// --metric, or else the config's.
std::optional<std::string> chosen_metric(const Invocation& call, const ResultFile& file);
Question chosen_question(const Invocation& call, const ResultFile& file);
std::size_t chosen_lines(const Invocation& call, std::size_t usual);
Destination chosen_destination(const Invocation& call, Path path);

/// Calls `work` with the number of threads asked for, on them and the instruction set asked for.
Exit on_chosen_machine(const Invocation& call, const std::function<Exit(int threads)>& work);

/// A name's extension in lower case, such as ".csv".
std::string format_of(const Path& path);

/// Has `write` fill the file `output`, or standard output if that is "-".
void write_output(const Invocation& call, const Path& output,
                  const std::function<void(const Append&)>& write);

/// Throws InputError if writing `output` would destroy `input`.
void protect_input(const Path& input, const Path& output);

}  // namespace ochre
