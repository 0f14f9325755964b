#include "batch/parallel/object_pool.hpp"

#include <string>

#include <gtest/gtest.h>

namespace gridbfs::test {
namespace {

class ObjectPoolTest : public ::testing::Test {
 protected:
  batch::Budget budget_{1000};
  batch::ObjectPool<std::string> pool_{budget_, 0,
                                       [](const std::string& text) { return text.size(); }};
};

TEST_F(ObjectPoolTest, ReturnsTheNewestObjectUnlessItIsFarTooLarge) {
  pool_.put(std::string(100, 'a'));
  pool_.put(std::string(151, 'b'));
  pool_.put(std::string(150, 'c'));
  EXPECT_EQ(pool_.take(100), std::string(150, 'c'));
  EXPECT_EQ(pool_.take(100), std::string(100, 'a'));
  EXPECT_EQ(pool_.take(100), std::nullopt);
  EXPECT_EQ(budget_.cached, 0U);
}

TEST_F(ObjectPoolTest, AReservationEvictsAllButWhatItCouldUse) {
  for (int k = 0; k < 4; ++k) pool_.put(std::string(200, 'a'));
  const batch::Budget::Reservation fits = budget_.take(200);
  EXPECT_EQ(budget_.cached, 800U);
  const batch::Budget::Reservation needs_room = budget_.take(200);
  EXPECT_EQ(budget_.cached, 600U);
  const batch::Budget::Reservation fills_the_budget = budget_.take(590);
  EXPECT_EQ(budget_.cached, 400U);
}

}  // namespace
}  // namespace gridbfs::test
