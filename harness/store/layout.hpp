// Names and marks that the writer and the reader of result files agree on.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ochre::layout {

/// Values of the attribute `role`: those of Role in order, then the two kinds of array.
inline constexpr std::array<std::string_view, 4> column_roles{"bookkeeping", "parameter", "output",
                                                              "timing"};
inline constexpr std::string_view series_role = "series";
inline constexpr std::string_view field_role = "field";
/// Of a group whose arrays are the parts of one output, and of those arrays.
inline constexpr std::string_view parts_role = "parts";
inline constexpr std::string_view part_role = "part";
/// After a part's name: the columns that say which of its rows are each trial's.
inline constexpr const char* start_suffix = "_start";
inline constexpr const char* count_suffix = "_count";

/// The root's columns and groups that no experiment declares, other than timings.
inline constexpr std::array<std::string_view, 8> own_names{
    "trial", "replicate", "status", "message", "identity", "build", "summary", "inputs"};

/// NetCDF's fill value for bytes.
inline constexpr std::int8_t missing_boolean = -127;

}  // namespace ochre::layout
