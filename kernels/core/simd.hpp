// The vector types of one build, and the few operations that xsimd 8.1 lacks or spells differently
// from later versions. This is the only file with intrinsics, and only vector sources include it.
//
// A vector source is compiled once for each instruction set. If two builds shared an inline
// function, the linker could pick the AVX-512 copy and crash an older CPU. So a vector source
// flattens its entry point, keeps its helpers in a namespace named after the build, and uses no
// standard container. tests/check_symbols.sh enforces this.
#pragma once

#include <bit>

#include <xsimd/xsimd.hpp>

#include "kernels/core/isa.hpp"

namespace gridbfs::simd {
inline namespace GRIDBFS_ISA {

inline constexpr core::Isa kIsa = core::Isa::GRIDBFS_ISA;

#if defined(__AVX512BW__) && GRIDBFS_VECTOR_BITS == 512
using Arch = xsimd::avx512bw;
#elif defined(__AVX2__) && GRIDBFS_VECTOR_BITS == 256
using Arch = xsimd::avx2;
#elif defined(__SSE2__)
using Arch = xsimd::sse2;
#else
using Arch = xsimd::neon64;
#endif

// Lane widths: Bytes have 8 bits, Halves 16, Words 32 and Quads 64. Flags are comparison masks.
using Bytes = xsimd::batch<std::uint8_t, Arch>;
using ByteFlags = xsimd::batch_bool<std::uint8_t, Arch>;
using Halves = xsimd::batch<std::uint16_t, Arch>;
using HalfFlags = xsimd::batch_bool<std::uint16_t, Arch>;
using Words = xsimd::batch<std::uint32_t, Arch>;
using WordFlags = xsimd::batch_bool<std::uint32_t, Arch>;
using Quads = xsimd::batch<std::uint64_t, Arch>;
using UpToEightWords =
    xsimd::batch<std::uint32_t, std::conditional_t<(Words::size > 8), xsimd::avx2, Arch>>;

inline constexpr int kBytes = Bytes::size;
inline constexpr int kHalves = Halves::size;
inline constexpr int kWords = Words::size;
inline constexpr int kQuads = Quads::size;
static_assert(kBytes * 8 == GRIDBFS_VECTOR_BITS);

inline Bytes load(const void* from) {
  return Bytes::load_unaligned(static_cast<const std::uint8_t*>(from));
}

// Each build defines:
//   mask_of(flags)      bit k is set where lane k is true
//   keep(flags, v)      v where true, 0 elsewhere
//   even_bytes(a, b)    bytes 0, 2, 4, ... of a and then of b
//   sum_pairs(a, b)     the same bytes, each plus the one after it; no sum may pass 255
//   slide_up(v)         lane k takes lane k - 1, and lane 0 becomes 0
//   slide_down(v)       lane k takes lane k + 1, and the last lane becomes 0
//   slide_up(a, b)      the same as slide_up(b), but lane 0 takes the last lane of a
//   top_bits(v)         bit k is the top bit of byte k
//   load_sixteens(at)   16 bytes from each of at(0), at(1), ..., as many as fill a vector
//   pick_bytes(...)     to[k] = from[order[k]] & 15 for k < count; may read and write 16 bytes

// NOLINTBEGIN(portability-simd-intrinsics)
#if GRIDBFS_VECTOR_BITS == 512

inline std::uint64_t mask_of(ByteFlags flags) { return flags.data; }
inline std::uint32_t mask_of(HalfFlags flags) { return flags.data; }
inline std::uint32_t mask_of(WordFlags flags) { return flags.data; }
inline Bytes keep(ByteFlags flags, Bytes v) { return _mm512_maskz_mov_epi8(flags.data, v); }
inline Words keep(WordFlags flags, Words v) { return _mm512_maskz_mov_epi32(flags.data, v); }
inline Halves keep(HalfFlags flags, Halves v) { return _mm512_maskz_mov_epi16(flags.data, v); }
inline Bytes narrow(__m512i a, __m512i b) {
  const __m512i packed = _mm512_packus_epi16(a, b);
  return _mm512_maskz_permutexvar_epi64(0xFF, _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed);
}
inline Bytes even_bytes(Bytes a, Bytes b) {
  const __m512i low = _mm512_set1_epi16(0xFF);
  return narrow(_mm512_and_si512(a, low), _mm512_and_si512(b, low));
}
inline Bytes sum_pairs(Bytes a, Bytes b) {
  return narrow(_mm512_maddubs_epi16(a, Bytes(1)), _mm512_maddubs_epi16(b, Bytes(1)));
}
inline std::uint64_t top_bits(Bytes v) { return _mm512_movepi8_mask(v); }
inline Bytes load_sixteens(auto at) {
  const auto part = [&](int k) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(at(k))); };
  return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_set_m128i(part(1), part(0))),
                            _mm256_set_m128i(part(3), part(2)), 1);
}
inline Words slide_up(Words v) { return _mm512_maskz_alignr_epi32(0xFFFE, v, v, 15); }
inline Words slide_down(Words v) { return _mm512_maskz_alignr_epi32(0x7FFF, v, v, 1); }
inline Quads slide_up(Quads a, Quads b) { return _mm512_maskz_alignr_epi64(0xFF, b, a, 7); }

#elif GRIDBFS_VECTOR_BITS == 256

inline std::uint64_t mask_of(ByteFlags flags) {
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(flags));
}
inline std::uint32_t mask_of(WordFlags flags) {
  return static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(flags)));
}
inline std::uint32_t mask_of(HalfFlags flags) {
  return static_cast<std::uint32_t>(_mm_movemask_epi8(
      _mm_packs_epi16(_mm256_castsi256_si128(flags), _mm256_extracti128_si256(flags, 1))));
}
inline Bytes narrow(__m256i a, __m256i b) {
  return _mm256_permute4x64_epi64(_mm256_packus_epi16(a, b), 0xD8);
}
inline Bytes even_bytes(Bytes a, Bytes b) {
  const __m256i low = _mm256_set1_epi16(0xFF);
  return narrow(_mm256_and_si256(a, low), _mm256_and_si256(b, low));
}
inline Bytes sum_pairs(Bytes a, Bytes b) {
  return narrow(_mm256_maddubs_epi16(a, Bytes(1)), _mm256_maddubs_epi16(b, Bytes(1)));
}
inline std::uint64_t top_bits(Bytes v) { return mask_of(ByteFlags(v.data)); }
inline Bytes load_sixteens(auto at) {
  return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(at(1)),
                             reinterpret_cast<const __m128i*>(at(0)));
}
inline Words slide_up(Words v) {
  return _mm256_alignr_epi8(v, _mm256_permute2x128_si256(v, v, 0x08), 12);
}
inline Words slide_down(Words v) {
  return _mm256_alignr_epi8(_mm256_permute2x128_si256(v, v, 0x81), v, 4);
}
inline Quads slide_up(Quads a, Quads b) {
  return _mm256_alignr_epi8(b, _mm256_permute2x128_si256(a, b, 0x21), 8);
}

#elif defined(__SSE2__)

inline std::uint64_t mask_of(ByteFlags flags) {
  return static_cast<std::uint32_t>(_mm_movemask_epi8(flags));
}
inline std::uint32_t mask_of(WordFlags flags) {
  return static_cast<std::uint32_t>(_mm_movemask_ps(_mm_castsi128_ps(flags)));
}
inline std::uint32_t mask_of(HalfFlags flags) {
  return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(flags, _mm_setzero_si128())));
}
inline Bytes even_bytes(Bytes a, Bytes b) {
  const __m128i low = _mm_set1_epi16(0xFF);
  return _mm_packus_epi16(_mm_and_si128(a, low), _mm_and_si128(b, low));
}
inline Bytes sum_pairs(Bytes a, Bytes b) {
  const auto sums = [](__m128i v) { return _mm_srli_epi16(_mm_mullo_epi16(v, Bytes(1)), 8); };
  return _mm_packus_epi16(sums(a), sums(b));
}
inline std::uint64_t top_bits(Bytes v) { return mask_of(ByteFlags(v.data)); }
inline Bytes load_sixteens(auto at) { return load(at(0)); }
inline Words slide_up(Words v) { return _mm_slli_si128(v, 4); }
inline Words slide_down(Words v) { return _mm_srli_si128(v, 4); }
inline Quads slide_up(Quads a, Quads b) {
  return _mm_castpd_si128(_mm_shuffle_pd(_mm_castsi128_pd(a), _mm_castsi128_pd(b), 1));
}

#else

inline std::uint64_t mask_of(ByteFlags flags) {
  const uint8x16_t bits = vandq_u8(flags, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
  return vaddv_u8(vget_low_u8(bits)) | (std::uint64_t{vaddv_u8(vget_high_u8(bits))} << 8);
}
inline std::uint32_t mask_of(WordFlags flags) {
  return vaddvq_u32(vandq_u32(flags, uint32x4_t{1, 2, 4, 8}));
}
inline std::uint32_t mask_of(HalfFlags flags) {
  return vaddvq_u16(vandq_u16(flags, uint16x8_t{1, 2, 4, 8, 16, 32, 64, 128}));
}
inline Bytes even_bytes(Bytes a, Bytes b) { return vuzp1q_u8(a, b); }
inline Bytes sum_pairs(Bytes a, Bytes b) { return vpaddq_u8(a, b); }
inline std::uint64_t top_bits(Bytes v) { return mask_of(v > Bytes(127)); }
inline Bytes load_sixteens(auto at) { return load(at(0)); }
inline Words slide_up(Words v) { return vextq_u32(vdupq_n_u32(0), v, 3); }
inline Words slide_down(Words v) { return vextq_u32(v, vdupq_n_u32(0), 1); }
inline Quads slide_up(Quads a, Quads b) { return vextq_u64(a, b, 1); }

#endif

#if GRIDBFS_VECTOR_BITS < 512
inline Bytes keep(ByteFlags flags, Bytes v) { return Bytes(flags.data) & v; }
inline Halves keep(HalfFlags flags, Halves v) { return Halves(flags.data) & v; }
inline Words keep(WordFlags flags, Words v) { return Words(flags.data) & v; }
#endif

inline void pick_bytes(const std::uint8_t* from, const std::uint8_t* order,
                       [[maybe_unused]] std::size_t count, std::uint8_t* to) {
#if defined(__SSSE3__)
  const __m128i picked = _mm_shuffle_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)),
                                          _mm_loadu_si128(reinterpret_cast<const __m128i*>(order)));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm_and_si128(picked, _mm_set1_epi8(15)));
#elif defined(__SSE2__)
  for (std::size_t k = 0; k < count; ++k) to[k] = from[order[k]] & 15;
#else
  vst1q_u8(to, vandq_u8(vqtbl1q_u8(vld1q_u8(from), vld1q_u8(order)), vdupq_n_u8(15)));
#endif
}

// Multiply-add of adjacent lanes: each pair becomes one lane of twice the width, first * weight +
// second. The lanes and the weight must be positive as signed numbers too.
inline Halves join_pairs(Bytes v, std::uint8_t weight) {
#if GRIDBFS_VECTOR_BITS == 512
  return _mm512_maddubs_epi16(v, Halves(0x100 + weight));
#elif GRIDBFS_VECTOR_BITS == 256
  return _mm256_maddubs_epi16(v, Halves(0x100 + weight));
#else
  const auto pairs = std::bit_cast<Halves>(v);
  return (pairs & Halves(0xFF)) * Halves(weight) + (pairs >> 8);
#endif
}
inline Words join_pairs(Halves v, std::uint16_t weight) {
#if GRIDBFS_VECTOR_BITS == 512
  return _mm512_madd_epi16(v, Words(0x10000 + weight));
#elif GRIDBFS_VECTOR_BITS == 256
  return _mm256_madd_epi16(v, Words(0x10000 + weight));
#elif defined(__SSE2__)
  return _mm_madd_epi16(v, Words(0x10000 + weight));
#else
  const auto pairs = std::bit_cast<Words>(v);
  return (pairs & Words(0xFFFF)) * Words(weight) + (pairs >> 16);
#endif
}
// NOLINTEND(portability-simd-intrinsics)

inline constexpr std::uint64_t kEveryByte = ~std::uint64_t{0} >> (64 - kBytes);
inline constexpr std::uint32_t kEveryHalf = ~std::uint32_t{0} >> (32 - kHalves);
inline constexpr std::uint32_t kEveryWord = (1U << kWords) - 1;

inline Bytes even_bytes(const std::uint8_t* from) {
  return even_bytes(load(from), load(from + kBytes));
}

inline WordFlags is_zero(Words v) { return v == Words(0); }
inline std::uint32_t nonzero_lanes(Words v) { return mask_of(is_zero(v)) ^ kEveryWord; }
inline HalfFlags is_zero(Halves v) { return v == Halves(0); }
inline std::uint32_t nonzero_lanes(Halves v) { return mask_of(is_zero(v)) ^ kEveryHalf; }

/// a <= b. With AVX2, xsimd 8.1 makes that comparison on each half of the vector in turn.
inline ByteFlags at_most(Bytes a, Bytes b) { return xsimd::min(a, b) == a; }
inline WordFlags at_most(Words a, Words b) { return xsimd::min(a, b) == a; }

/// a & ~b, in one instruction. xsimd 8.1 swaps its operands between x86 and NEON.
inline Halves without(Halves a, Halves b) { return a.data & ~b.data; }
inline Words without(Words a, Words b) { return a.data & ~b.data; }
inline Quads without(Quads a, Quads b) { return a.data & ~b.data; }

/// Returns all 1s in the lanes that are all 1s, and 0 in the others, whose top bit must be 0.
inline Halves only_all_ones(Halves v) {
  // With AVX-512 a comparison goes through a mask register, which is slower than a shift.
  if constexpr (kBytes < 64) return keep(v == Halves(0xFFFF), Halves(0xFFFF));
  return std::bit_cast<Halves>(std::bit_cast<xsimd::batch<std::int16_t, Arch>>(v) >> 15);
}

/// Returns the lowest `count` bits; a count outside 0..64 is clamped.
constexpr std::uint64_t low_bits(std::ptrdiff_t count) {
  if (count <= 0) return 0;
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// A vector in memory, whose lanes can also be read and written one at a time.
template <class Vector>
struct alignas(kBytes) LaneArray {
  std::array<typename Vector::value_type, Vector::size> lane;

  [[nodiscard]] Vector get() const { return Vector::load_aligned(lane.data()); }
  void set(Vector v) { v.store_aligned(lane.data()); }
};
using HalfArray = LaneArray<Halves>;
using WordArray = LaneArray<Words>;
using QuadArray = LaneArray<Quads>;

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::simd
