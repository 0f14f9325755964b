#include "batch/timing/memory_layout.hpp"

#include <span>

#include <alloca.h>
#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "kernels/core/buffer.hpp"
#include "kernels/core/random.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Reserves address space, so that the next library is loaded just below a gap of this size. Linux
/// takes the highest hole that fits, so the holes above the gap are filled too.
void leave_gap_in_mappings(std::size_t bytes) {
  constexpr std::size_t kSmallestLibrary = std::size_t{16} << 10;
  const auto map = [](std::size_t size) {
    return ::mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  };
  const void* const gap = map(bytes);
  for (std::size_t size = bytes; size >= kSmallestLibrary && gap != MAP_FAILED;) {
    void* const filler = map(size);
    if (filler != MAP_FAILED && std::greater<const void*>()(filler, gap)) continue;
    if (filler != MAP_FAILED) ::munmap(filler, size);
    size /= 2;
  }
}

/// Triggers copy-on-write for each page. If the system forbids writable code, the pages stay
/// shared.
[[gnu::no_sanitize_address]] void write_to_each_page(std::uintptr_t start, std::uintptr_t end) {
  const std::size_t page = ::getpagesize();
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  char* const first = reinterpret_cast<char*>(start / page * page);
  const std::size_t size = end - start / page * page;
  if (::mprotect(first, size, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) return;
  for (std::size_t at = 0; at < size; at += page) {
    volatile char& byte = first[at];
    const char same = byte;
    byte = same;
  }
  ::mprotect(first, size, PROT_READ | PROT_EXEC);
}

}  // namespace

void with_random_layout(std::uint64_t layout_seed, const std::function<void()>& body) {
  constexpr int kPage = 4096;
  core::Random random(layout_seed, 0);
  core::Buffer heap_gap;
  heap_gap.reserve<char>(1 + random.below(16 * kPage));
  [[maybe_unused]] void* volatile const stack_gap = alloca(1 + random.below(kPage));
  leave_gap_in_mappings(std::size_t{kPage} * (64 + random.below(4096)));
  body();
}

void copy_code_pages(const void* code) {
  const auto copy_if_it_holds = [](dl_phdr_info* object, std::size_t /*size*/, void* wanted) {
    const std::uintptr_t address = *static_cast<std::uintptr_t*>(wanted);
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      const std::uintptr_t start = object->dlpi_addr + segment.p_vaddr;
      const std::uintptr_t end = start + segment.p_memsz;
      if (segment.p_type == PT_LOAD && segment.p_flags == (PF_R | PF_X) && start <= address &&
          address < end)
        write_to_each_page(start, end);
    }
    return 0;
  };
  auto address = reinterpret_cast<std::uintptr_t>(code);
  ::dl_iterate_phdr(copy_if_it_holds, &address);
}

void keep_freed_memory() {
  constexpr int kLargestBlock = 32 << 20;
  ::mallopt(M_MMAP_THRESHOLD, kLargestBlock);
  ::mallopt(M_TRIM_THRESHOLD, 2 * kLargestBlock);
}

}  // namespace gridbfs::batch::compare
