#pragma once

#include <random>

namespace lacquer::test {

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    double real(double least = 0, double most = 1) { return std::uniform_real_distribution(least, most)(engine_); }
    int whole(int least, int most) { return std::uniform_int_distribution(least, most)(engine_); }
    bool chance(double probability = 0.5) { return real() < probability; }

    template <class List>
    const auto& pick(const List& list) {
        return list[whole(0, static_cast<int>(list.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};

} // namespace lacquer::test
