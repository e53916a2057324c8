#include "harness/experiment/shared_work.hpp"

#include <exception>
#include <list>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include <tbb/collaborative_call_once.h>

namespace ochre {
namespace {

constexpr std::size_t max_entries = 1024;

struct Entry {
  Entry(std::string name, std::size_t size) : key(std::move(name)), bytes(size + key.size()) {}

  std::string key;
  std::size_t bytes;
  tbb::collaborative_once_flag once;
  std::shared_ptr<const void> result;
  std::exception_ptr failure;
};

}  // namespace

struct UntypedSharedWork::State {
  using Recency = std::list<std::shared_ptr<Entry>>;

  std::shared_ptr<Entry> find_or_add(const std::string& key, std::size_t size) {
    const std::scoped_lock lock(mutex);
    if (const auto found = by_key.find(key); found != by_key.end()) {
      newest_first.splice(newest_first.begin(), newest_first, found->second);
      return newest_first.front();
    }
    auto entry = std::make_shared<Entry>(key, size);
    for (bytes += entry->bytes; !by_key.empty(); newest_first.pop_back()) {
      if (by_key.size() < max_entries && bytes <= most_shared_bytes) break;
      bytes -= newest_first.back()->bytes;
      by_key.erase(newest_first.back()->key);
    }
    newest_first.push_front(entry);
    by_key.emplace(entry->key, newest_first.begin());
    return entry;
  }

  std::mutex mutex;
  Recency newest_first;
  std::unordered_map<std::string_view, Recency::iterator> by_key;
  std::size_t bytes = 0;
};

UntypedSharedWork::UntypedSharedWork() : state_(std::make_unique<State>()) {}
UntypedSharedWork::~UntypedSharedWork() = default;

std::shared_ptr<const void> UntypedSharedWork::get(
    const WorkKey& key, std::size_t bytes,
    const std::function<std::shared_ptr<const void>()>& compute) const {
  const std::shared_ptr<Entry> entry = state_->find_or_add(key.bytes(), bytes);
  tbb::collaborative_call_once(entry->once, [&] {
    try {
      entry->result = compute();
    } catch (...) {
      entry->failure = std::current_exception();
    }
  });
  if (entry->failure) std::rethrow_exception(entry->failure);
  return entry->result;
}

}  // namespace ochre
