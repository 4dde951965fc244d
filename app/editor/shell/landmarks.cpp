#include "app/editor/shell/landmarks.h"

#include "core/base/files.h"
#include "core/base/json_writer.h"

#include <array>
#include <cstdlib>
#include <map>

namespace lacquer::editor::landmarks {
namespace {

const char* const file = std::getenv("LACQUER_LANDMARKS");
std::map<std::string, ImRect> places;

} // namespace

void mark(std::string_view name, const ImRect& place) {
    if (file)
        places[std::string(name)] = place;
}

void mark(std::string_view name) {
    mark(name, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

void end_frame(bool settled) {
    if (!file)
        return;
    places["pointer"] = {ImGui::GetMousePos(), ImGui::GetMousePos()};
    Json all = Json::object();
    for (const auto& [name, place] : places)
        all.set(name, Json::array_of(std::array<double, 4>{place.Min.x, place.Min.y, place.Max.x, place.Max.y}));
    places.clear();
    write_file(file,
               Json::object().set("frame", ImGui::GetFrameCount()).set("settled", settled).set("places", all).text());
}

} // namespace lacquer::editor::landmarks
