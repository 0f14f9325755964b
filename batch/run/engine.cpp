#include "batch/run/engine.hpp"

namespace gridbfs::batch {

void Engine::stream(FileSource& source, text::CaseReader& reader, bool with_paths,
                    const std::function<void(const Piece&)>& take) {
  Cutter cutter(spaces_, reader);
  cutter.open(source, false);
  std::vector<Piece> pieces(pool_.slots());
  for (bool ended = false; !ended;) {
    pool_.pipeline({
        .fill =
            [&](std::size_t slot) {
              pieces[slot] = cutter.cut();
              ended = pieces[slot].last;
              return !ended && cutter.can_cut();
            },
        .work = [&](std::size_t slot) { pieces[slot].solve(with_paths); },
        .drain = [&](std::size_t slot) { take(std::exchange(pieces[slot], {})); },
    });
  }
}

}  // namespace gridbfs::batch
