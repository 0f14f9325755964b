#include "tests/engine/dataset.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/inputs.hpp"

namespace gridbfs::test {
namespace {

enum class Form : std::uint8_t { plain, one_line, list, rows_as_lists, commas, count };

std::string in_form(const std::string& clean, Form form) {
  const std::string body = clean.substr(0, clean.size() - 1);
  if (form == Form::one_line) return replaced(body, "\n", " ") + '\n';
  if (form == Form::list) return '[' + replaced(replaced(body, "\n", " "), " ", ", ") + "]\n";
  if (form == Form::rows_as_lists) return '[' + replaced(body, "\n", "],\n[") + "]\n";
  return form == Form::commas ? replaced(clean, " ", ",") : clean;
}

/// Returns filler lines. Some look like the start of a case to a reader that begins among them.
std::string between_cases(Dice& dice, int number) {
  switch (dice.below(6)) {
    case 0:
      return repeated("\n", dice.pick({1, 12, 90}));
    case 1:
      return fmt::format("Case {}\n", number);
    case 2:
      return fmt::format("[{}]\n", number + 100);
    case 3:
      return repeated("# 2\n# 9 1\n# 1 0\n", dice.pick({1, 9}));
    case 4:
      return fmt::format("{}.\n", number);
    default:
      return "\xEF\xBB\xBF";
  }
}

/// The board's last row is a whole case too, so a wrong guess that starts there finds no error.
std::string misleading_board(Dice& dice) {
  return dice.one_in(2) ? "2\n0 1\n1 9\n" : "5\n" + repeated("0 1 0 2 0\n", 4) + "2 9 1 1 0\n";
}

void corrupt(std::string& text, Dice& dice) {
  const std::size_t at = text.size() * dice.below(251) / 251;
  if (dice.one_in(3)) {
    text.resize(at);
  } else {
    text[at] = dice.pick({'0', '1', '2', '7', '9', ' ', '\n', 'x', '#', '\0'});
  }
}

std::string as_utf16(const std::string& text) {
  std::string wide = "\xFF\xFE";
  for (const char c : replaced(text, "\xEF\xBB\xBF", "")) (wide += c) += '\0';
  return wide;
}

}  // namespace

std::string random_text(Dice& dice) {
  const char* const puzzle = dice.pick({"shark", "tiles"});
  const int cases = 1 + dice.below(dice.pick({1, 1, 3, 12, 70}));
  const auto random_form = [&] {
    return static_cast<Form>(dice.below(static_cast<int>(Form::count)));
  };
  const Form form = dice.one_in(2) ? Form::plain : random_form();
  const int noise_rarity = dice.pick({1000, 1000, 10, 2});
  const int resize_rarity = dice.pick({1000, 8, 1});
  const bool has_answers = dice.one_in(4);
  const int answer_rarity = dice.pick({1, 1, 5, 1000});

  std::string text;
  if (dice.one_in(4))
    text = fmt::format("{}\n", cases + dice.pick({0, 0, 0, 0, 1, -1, -cases / 2}));
  std::string answers;
  std::string clean;
  int n = 2 + dice.below(4);
  for (int k = 1; k <= cases; ++k) {
    if (dice.one_in(resize_rarity)) n = dice.one_in(12) ? 8 + dice.below(28) : 1 + dice.below(5);
    if (dice.one_in(noise_rarity)) text += between_cases(dice, k);
    const bool misleads = puzzle == std::string_view("shark") && dice.one_in(2 * noise_rarity / 3);
    clean = misleads ? misleading_board(dice) : generated(puzzle, "mixed", n, dice.below(250));
    text += in_form(clean, dice.one_in(noise_rarity) ? random_form() : form);
    if (!has_answers) continue;
    const std::string answer = solve_reference(clean).answers();
    answers += answer;
    if (dice.one_in(answer_rarity)) text += answer + "Next\n";
  }
  // Whether a last "1" and "9" are answers or a board depends on all the answers before them.
  if (has_answers && dice.one_in(2)) text += solve_reference(clean).answers() + "1\n9\n";
  if (dice.one_in(3)) text += answers;
  if (dice.one_in(noise_rarity)) text += repeated("# the end\n", dice.below(60));
  if (dice.one_in(6)) corrupt(text, dice);
  if (dice.one_in(8)) text = replaced(text, "\n", dice.pick({"\r\n", "\r"}));
  return dice.one_in(15) ? as_utf16(text) : text;
}

}  // namespace gridbfs::test
