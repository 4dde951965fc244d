#include "core/plan/glass_order.h"

#include <numeric>
#include <utility>

namespace lacquer {
namespace {

enum class Side { unknown, behind, level, before };

/// Where `other` lies, as the camera sees it, from the plane of a flat piece.
Side side_of(const Piece& other, const Piece& pane, const Camera& camera) {
    if (!pane.flat)
        return Side::unknown;
    const Corners& box = pane.box;
    const glm::vec3 middle = (box[0] + box[7]) / 2.0F;
    const glm::vec3 toward_eye =
        camera.lens.orthographic_height ? -camera.forward() : glm::vec3(camera.position) - middle;
    const glm::vec3 normal = normalized_or(glm::cross(box[1] - box[0], box[2] - box[0]), {0, 0, 0});
    const float slack =
        glm::distance(box[0], box[4]) / 2 + 1e-5F * (glm::distance(box[0], box[7]) + glm::length(middle));
    bool before = false;
    bool behind = false;
    for (const glm::vec3& corner : other.box) {
        const float height = glm::dot(corner - middle, normal) * glm::sign(glm::dot(toward_eye, normal));
        before |= height > slack;
        behind |= height < -slack;
    }
    return before && behind ? Side::unknown : before ? Side::before : behind ? Side::behind : Side::level;
}

/// Whether it matters which is drawn first. Glass also reads round itself, but tells other glass there by its depth.
bool touch(const Draw& a, const Draw& b) {
    if (a.is_glass != b.is_glass)
        return !(a.is_glass ? a.reach.within(b.rect()) : b.reach.within(a.rect())).empty();
    return a.footprints[0].overlaps(b.footprints[0]) || a.footprints[1].overlaps(b.footprints[1]);
}

using Lists = std::vector<std::vector<std::size_t>>;

/// For each draw, those that must be drawn before it.
Lists find_covered(const std::vector<Draw>& draws, const Camera& camera) {
    Lists covered(draws.size());
    for (std::size_t nearer = 0; nearer < draws.size(); ++nearer) {
        for (std::size_t farther = 0; farther < nearer; ++farther) {
            if (!touch(draws[nearer], draws[farther]))
                continue;
            // A plane knows better than the order of the middles.
            const Side of_nearer = side_of(*draws[nearer].piece, *draws[farther].piece, camera);
            const Side of_farther = side_of(*draws[farther].piece, *draws[nearer].piece, camera);
            if (of_nearer == Side::level && of_farther == Side::level && draws[nearer].is_glass &&
                draws[farther].is_glass)
                continue;
            const bool agrees = of_nearer == Side::before || of_farther == Side::behind;
            if (!agrees && (of_nearer == Side::behind || of_farther == Side::before))
                covered[farther].push_back(nearer);
            else
                covered[nearer].push_back(farther);
        }
    }
    return covered;
}

/// Each after those that it covers. A ring of them is broken where it is entered.
std::vector<std::size_t> painting_order(const Lists& covered) {
    std::vector<std::size_t> order;
    std::vector<bool> reached(covered.size());
    const auto visit = [&](const auto& self, std::size_t draw) -> void {
        if (reached[draw])
            return;
        reached[draw] = true;
        for (const std::size_t earlier : covered[draw])
            self(self, earlier);
        order.push_back(draw);
    };
    for (std::size_t draw = 0; draw < covered.size(); ++draw)
        visit(visit, draw);
    return order;
}

/// Even phases draw what is blended, and odd ones grab and then draw glass. Each draw takes the earliest that it can.
std::vector<int> find_phases(const std::vector<Draw>& draws, const Lists& covered,
                             const std::vector<std::size_t>& order) {
    std::vector<int> phases(draws.size(), 0);
    for (const std::size_t draw : order) {
        int phase = 0;
        for (const std::size_t earlier : covered[draw])
            phase = std::max(phase, phases[earlier] + (draws[earlier].is_glass ? 1 : 0));
        phases[draw] = phase + ((phase % 2 == 1) != draws[draw].is_glass ? 1 : 0);
    }
    return phases;
}

} // namespace

std::vector<TransparentRun> order_transparent(const std::vector<Draw>& draws, GrabMode mode, const Camera& camera) {
    const bool is_ordered = draws.size() <= most_ordered_draws;
    const Lists covered = is_ordered ? find_covered(draws, camera) : Lists(draws.size());
    std::vector<std::size_t> order = painting_order(covered);

    // Draws of one number share a grab.
    std::vector<int> grab_numbers(draws.size(), 0);
    if (is_ordered && mode == GrabMode::automatic) {
        grab_numbers = find_phases(draws, covered, order);
        std::ranges::stable_sort(order, {}, [&](std::size_t draw) { return grab_numbers[draw]; });
    } else if (is_ordered && mode == GrabMode::per_object) {
        std::iota(grab_numbers.begin(), grab_numbers.end(), 0);
    }

    std::vector<TransparentRun> runs;
    std::optional<int> last_grab;
    for (const std::size_t draw : order) {
        const bool grabs = draws[draw].is_glass && mode != GrabMode::off &&
                           std::exchange(last_grab, grab_numbers[draw]) != grab_numbers[draw];
        if (grabs || runs.empty())
            runs.push_back({grabs});
        runs.back().draws.push_back(draws[draw]);
    }
    return runs;
}

} // namespace lacquer
