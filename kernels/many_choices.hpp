// For a source whose vector loops make many choices on shared conditions. Two of GCC's passes turn
// those into branches, and the loops then stay scalar. The build includes this before all else.
// It is not a pair of flags, because clang-tidy would refuse them.
#pragma once

// Before version 12, this would also reset the flags that keep results reproducible.
#if !defined(__clang__) && __GNUC__ >= 12
#pragma GCC optimize("no-thread-jumps", "no-tree-pre")
#endif
