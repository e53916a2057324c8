// A checksum of the start of an HDF5 file, kept in a trailer that HDF5 ignores.
//
// HDF5 checksums its own structures and our numeric data, but not the heaps that hold strings, and
// it can crash or hang on a damaged one. Result files have all their strings before their arrays,
// so only that first part is read here. A program that edits a file through HDF5 drops the trailer.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/store/file.hpp"

namespace ochre {

void seal(const Path& path, std::uint64_t length);

/// Whether `read` comes to an end in a child process, without a crash. For a file with no seal.
bool survives(const std::function<void()>& read, unsigned seconds);

/// Why a file must not be given to HDF5, if it must not: its seal is broken, or it has none and
/// `read` does not survive it.
std::optional<std::string> fault_in(const Path& path, const std::function<void()>& read);

}  // namespace ochre
