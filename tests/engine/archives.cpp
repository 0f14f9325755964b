#include <archive.h>
#include <archive_entry.h>

#include "tests/engine/dataset.hpp"

namespace gridbfs::test {

std::string archived(std::string_view extension,
                     const std::map<std::string, std::string>& members) {
  archive* const writer = ::archive_write_new();
  if (extension == ".zip") {
    ::archive_write_set_format_zip(writer);
  } else if (extension == ".7z") {
    ::archive_write_set_format_7zip(writer);
    ::archive_write_set_options(writer, "compression-level=0");
  } else if (extension.starts_with(".tar")) {
    ::archive_write_set_format_ustar(writer);
  } else {
    ::archive_write_set_format_raw(writer);
  }
  if (extension.ends_with(".gz")) ::archive_write_add_filter_gzip(writer);
  if (extension.ends_with(".zst")) ::archive_write_add_filter_zstd(writer);
  ::archive_write_set_bytes_in_last_block(writer, 1);
  std::string bytes;
  const auto append = [](archive*, void* all, const void* more, std::size_t size) {
    static_cast<std::string*>(all)->append(static_cast<const char*>(more), size);
    return static_cast<la_ssize_t>(size);
  };
  ::archive_write_open(writer, &bytes, nullptr, append, nullptr);
  for (const auto& [name, text] : members) {
    archive_entry* const entry = ::archive_entry_new();
    ::archive_entry_set_pathname(entry, name.c_str());
    ::archive_entry_set_mode(entry, AE_IFREG | 0644);
    ::archive_entry_set_size(entry, static_cast<la_int64_t>(text.size()));
    ::archive_write_header(writer, entry);
    ::archive_write_data(writer, text.data(), text.size());
    ::archive_entry_free(entry);
  }
  ::archive_write_free(writer);
  return bytes;
}

std::string compressed(std::string_view extension, const std::string& text) {
  return archived(extension, {{"data", text}});
}

}  // namespace gridbfs::test
