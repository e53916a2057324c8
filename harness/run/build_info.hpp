// Facts about this build, filled in by CMake.
#pragma once

namespace ochre::build_info {

extern const char* const version;
extern const char* const commit;
extern const bool dirty;
extern const char* const compiler;
extern const char* const flags;
extern const char* const libraries;
/// A hash of the sources, the compiler and the flags. Commits that change none of them share it.
extern const char* const id;

}  // namespace ochre::build_info
