// The records of a zip, as PKWARE's APPNOTE.TXT lays them out in sections 4.3 to 4.6.
#pragma once

#include "batch/archive/field.hpp"

namespace gridbfs::batch::zip {

struct EndRecord {
  static constexpr std::string_view kMark = "PK\5\6";
  static constexpr std::size_t kBytes = 22;
  static constexpr Field kPart{4, 2}, kCount{10, 2}, kSize{12, 4}, kStart{16, 4},
      kCommentLength{20, 2};
};

/// Where the numbers of the end record are too small, a wider one and this stand before it.
struct Zip64Locator {
  static constexpr std::string_view kMark = "PK\6\7";
  static constexpr std::size_t kBytes = 20;
};

struct Zip64EndRecord {
  static constexpr std::string_view kMark = "PK\6\6";
  static constexpr std::size_t kBytes = 56;
  static constexpr Field kPart{16, 4}, kCount{32, 8}, kSize{40, 8}, kStart{48, 8};
};

/// The name, the extra fields and a comment follow it.
struct CentralHeader {
  static constexpr std::string_view kMark = "PK\1\2";
  static constexpr std::size_t kBytes = 46;
  static constexpr Field kSystem{5, 1}, kFlags{8, 2}, kMethod{10, 2}, kCrc{16, 4};
  static constexpr Field kPackedSize{20, 4}, kSize{24, 4};
  static constexpr Field kNameLength{28, 2}, kExtraLength{30, 2}, kCommentLength{32, 2};
  static constexpr Field kDosAttributes{38, 1}, kUnixMode{40, 2}, kLocalHeader{42, 4};
};

/// The name, the extra fields and the member's bytes follow it.
struct LocalHeader {
  static constexpr std::string_view kMark = "PK\3\4";
  static constexpr std::size_t kBytes = 30;
  static constexpr Field kMethod{8, 2}, kCrc{14, 4}, kPackedSize{18, 4}, kSize{22, 4};
  static constexpr Field kNameLength{26, 2}, kExtraLength{28, 2};
};

/// Its data follows it.
struct ExtraField {
  static constexpr std::size_t kBytes = 4;
  static constexpr Field kId{0, 2}, kLength{2, 2};
  static constexpr std::size_t kZip64 = 1, kUnicodePath = 0x7075;
};

/// A number that has this value stands in the zip64 field.
inline constexpr std::size_t kWidened = 0xFFFF'FFFF;

inline constexpr std::size_t kLzmaMethod = 14;
inline constexpr std::size_t kPpmdMethod = 98;

}  // namespace gridbfs::batch::zip
