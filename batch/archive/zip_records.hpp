// The records of a zip, as specified in PKWARE's APPNOTE.TXT, sections 4.3 to 4.6.
#pragma once

#include "batch/archive/field.hpp"

namespace gridbfs::batch::zip {

struct EndRecord {
  static constexpr std::string_view kSignature = "PK\5\6";
  static constexpr std::size_t kBytes = 22;
  static constexpr Field kDiskNumber{4, 2}, kCount{10, 2}, kSize{12, 4}, kStart{16, 4},
      kCommentLength{20, 2};
};

/// If the end record's fields are too narrow, a Zip64EndRecord and this locator precede it.
struct Zip64Locator {
  static constexpr std::string_view kSignature = "PK\6\7";
  static constexpr std::size_t kBytes = 20;
};

struct Zip64EndRecord {
  static constexpr std::string_view kSignature = "PK\6\6";
  static constexpr std::size_t kBytes = 56;
  static constexpr Field kDiskNumber{16, 4}, kCount{32, 8}, kSize{40, 8}, kStart{48, 8};
};

/// Followed by the name, the extra fields and a comment.
struct CentralHeader {
  static constexpr std::string_view kSignature = "PK\1\2";
  static constexpr std::size_t kBytes = 46;
  static constexpr Field kSystem{5, 1}, kFlags{8, 2}, kMethod{10, 2}, kCrc{16, 4};
  static constexpr Field kCompressedSize{20, 4}, kSize{24, 4};
  static constexpr Field kNameLength{28, 2}, kExtraLength{30, 2}, kCommentLength{32, 2};
  static constexpr Field kDosAttributes{38, 1}, kUnixMode{40, 2}, kLocalHeader{42, 4};
};

/// Followed by the name, the extra fields and the member's data.
struct LocalHeader {
  static constexpr std::string_view kSignature = "PK\3\4";
  static constexpr std::size_t kBytes = 30;
  static constexpr Field kMethod{8, 2}, kCrc{14, 4}, kCompressedSize{18, 4}, kSize{22, 4};
  static constexpr Field kNameLength{26, 2}, kExtraLength{28, 2};
};

/// Followed by the field's data.
struct ExtraField {
  static constexpr std::size_t kBytes = 4;
  static constexpr Field kId{0, 2}, kLength{2, 2};
  static constexpr std::size_t kZip64 = 1, kUnicodePath = 0x7075;
};

/// A field with this value has its real value in the zip64 extra field.
inline constexpr std::size_t kZip64Sentinel = 0xFFFF'FFFF;

inline constexpr std::size_t kLzmaMethod = 14;
inline constexpr std::size_t kPpmdMethod = 98;

}  // namespace gridbfs::batch::zip
