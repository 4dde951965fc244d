#include "core/gpu/shader_source.h"
#include "tests/support/check.h"
#include "tests/support/fixtures.h"

using namespace lacquer;
using namespace lacquer::test;

namespace {

double evaluate(const std::string& text) {
    const Scope scope{{"a", 3}, {"frame.width", 100}};
    return Expression::parse(text, scope).evaluate(scope);
}

/// Returns a random expression and its value. Its top level has no brackets, so it relies on operator precedence.
std::pair<std::string, double> random_sum(Random& random, int depth) {
    const auto operand = [&]() -> std::pair<std::string, double> {
        if (depth == 0 || random.chance())
            return random.chance() ? std::pair("a", 3.0) : std::pair("-2", -2.0);
        const auto inner = random_sum(random, depth - 1);
        return {"(" + inner.first + ")", inner.second};
    };
    const auto a = operand();
    const auto b = operand();
    const auto c = operand();
    if (random.chance())
        return {a.first + " - " + b.first + "*" + c.first, a.second - b.second * c.second};
    return {a.first + "-" + b.first + " + " + c.first, a.second - b.second + c.second};
}

Effect with_manifest(const std::string& params, const std::string& rest) {
    return custom_effect("x", R"({"params": [)" + params + "], " + rest + "}", {{"a.glsl", ""}});
}

const std::string amount = R"({"name": "amount", "type": "float", "default": 0})";
const std::string one_pass = R"("passes": [{"kind": "gather", "shader": "a.glsl"}])";

} // namespace

TEST_CASE("expressions follow the usual precedence") {
    CHECK(evaluate("1 + a * 2 > 6 && !(a == 4) || 0") == 1);
    CHECK(evaluate("frame.width / 5 / 2") == 10);
    CHECK(evaluate("if(a >= 3, max(pow(2, a), 1), -1) + mod(-1, 4) + fract(1.25)") == 11.25);
    CHECK(evaluate("1 / 0") == 0);
    Random random(2);
    for (int round = 0; round < 300; ++round) {
        const auto sum = random_sum(random, 3);
        REQUIRE(evaluate(sum.first) == sum.second);
    }
}

TEST_CASE("a bad expression says what is wrong") {
    CHECK_THROWS_WITH(evaluate("1 +"), Contains("expected a number or a name at character 4"));
    CHECK_THROWS_WITH(evaluate("max(1)"), Contains("expected \",\""));
    CHECK_THROWS_WITH(evaluate("frame.widht"), Contains("the nearest is \"frame.width\""));
    CHECK_THROWS_WITH(evaluate(std::string(5000, '(')), Contains("the limit is 1000"));
}

TEST_CASE("every built-in effect is neutral by default and active when added and has help text") {
    const EffectLibrary effects;
    REQUIRE(effects.all().size() >= 40);
    for (const Effect* effect : effects.all()) {
        INFO(effect->id);
        Values values = effect->defaults();
        CHECK_FALSE(effect->is_active(values));
        CHECK_FALSE(effect->summary.empty());
        for (std::size_t i = 0; i < values.size(); ++i) {
            CHECK_FALSE(effect->params[i].help.empty());
            values[i] = effect->params[i].start_value.value_or(values[i]);
            if (effect->params[i].type == ParamType::lut)
                values[i] = CrossFade{{fs::path("chosen.cube")}};
        }
        CHECK(effect->is_active(values));
    }
}

TEST_CASE("an invalid manifest is refused with the error's location") {
    CHECK_NOTHROW(with_manifest(amount, one_pass));
    CHECK_THROWS_WITH(with_manifest(amount + "," + amount, one_pass), Contains("params[1].name: another parameter"));
    CHECK_THROWS_WITH(with_manifest(R"({"name": "off", "type": "bool", "default": true})", one_pass),
                      Contains("reserved"));
    CHECK_THROWS_WITH(with_manifest(R"({"name": "a", "type": "int", "default": 9, "max": 4})", one_pass),
                      Contains("params[0].default"));
    CHECK_THROWS_WITH(with_manifest(amount, R"("active": "amount == 0", )" + one_pass), Contains("must be neutral"));
    CHECK_THROWS_WITH(with_manifest(amount, R"("activ": "1", )" + one_pass), Contains("the nearest is \"active\""));
    CHECK_THROWS_WITH(with_manifest(amount, R"("passes": [{"kind": "gather", "shader": "b.glsl"}])"),
                      Contains("passes[0].shader"));
    CHECK_THROWS_WITH(with_manifest(amount, R"("passes": [{"kind": "gather", "shader": "a.glsl", "size": [1, 1]}])"),
                      Contains("the last pass"));
    CHECK_THROWS_WITH(with_manifest(amount, R"("passes": [{"kind": "gather", "shader": "a.glsl", "shared": 1}])"),
                      Contains("passes[0].shared") && Contains("needs a size"));
}

TEST_CASE("effects from a folder get ids with a colon and a broken one is skipped") {
    const TempFolder folder;
    folder.write("glow/effect.json", R"({"params": [)" + amount + "], " + one_pass + "}");
    folder.write("glow/a.glsl", "");
    folder.write("thief/effect.json", R"({"id": "snn", "params": [], )" + one_pass + "}");
    EffectLibrary effects;
    Diagnostics diagnostics;
    effects.add_folder(folder.path(), diagnostics);
    CHECK(effects.find("custom:glow"));
    CHECK(effects.find("snn")->built_in);
    CHECK_THAT(all_messages(diagnostics), Contains((fs::path("thief") / "effect.json").string()) && Contains("colon"));
}

TEST_CASE("a tuned pass inherits the keys of the plain pass that it extends") {
    const auto with_tuned = [](const std::string& pass) {
        return custom_effect("x", R"({"params": [], "tuned": [{"passes": [)" + pass + R"(]}],
            "passes": [{"kind": "gather", "shader": "a.glsl", "repeat": 3, "loops": 5, "constants": {"A": 1}}]})",
                             {{"a.glsl", ""}});
    };
    const PassSpec pass =
        with_tuned(R"({"extends": "main", "loops": 2, "constants": {"B": 1}})").tuned.at(0).passes.at(0);
    CHECK((pass.shader == "a.glsl" && pass.repeat.is_always(3) && pass.loops.is_always(2)));
    CHECK((pass.constants.contains("B") && !pass.constants.contains("A")));
    CHECK_THROWS_WITH(with_tuned(R"({"extends": "mian"})"),
                      Contains("tuned[0].passes[0].extends") && Contains("\"main\""));
}

TEST_CASE("shader logs from different drivers are mapped to the source file and line") {
    const Effect effect =
        custom_effect("x", R"({"params": [], )" + one_pass + "}",
                      {{"a.glsl", "\xEF\xBB\xBF#include \"b.glsl\"\r\n// 光\r\nthird"}, {"b.glsl", "first"}});
    ShaderSource source;
    source.include("a.glsl", &effect.glsl);
    CHECK(std::ranges::all_of(source.text(), [](unsigned char byte) { return byte < 128; }));
    CHECK_THAT(source.text(), !Contains("#include"));
    CHECK(source.explain("0:2(7): error: one\n0(4) : error C1008: two\n") ==
          "x/b.glsl:1: error: one\nx/a.glsl:3: error C1008: two");
}
