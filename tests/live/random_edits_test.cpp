#include <random>

#include "drafts.hpp"

namespace lightbake::live {
namespace {

/// Makes random edits to a draft, and the same ones to a plain level in memory.
class RandomEditor {
public:
    RandomEditor(Draft& draft, unsigned seed, bool hasWalls)
        : m_draft(draft), m_model(draft.level()), m_random(seed), m_hasWalls(hasWalls) {}

    [[nodiscard]] const Level& model() const { return m_model; }

    void edit() {
        if (m_hasWalls && below(3) == 0) return editWall();
        const std::size_t choice = m_model.lights.empty() ? 0 : below(8);
        const std::size_t index = choice == 0 ? 0 : below(m_model.lights.size());
        if (choice == 0) {
            m_model.lights.emplace_back().position = nextPoint();
            addLight(m_draft, m_model.lights.back().position);
        } else if (choice == 1) {
            m_model.lights.erase(m_model.lights.begin() + static_cast<std::ptrdiff_t>(index));
            changeOne(m_draft, lightAt(index), std::nullopt);
        } else if (choice == 2) {
            const Point to = nextPoint();
            moveBy(m_draft, index, to - std::exchange(m_model.lights[index].position, to));
        } else {
            editKey(index);
        }
    }

private:
    std::size_t below(std::size_t count) { return m_random() % count; }

    /// No two are the same.
    Point nextPoint() { return {100.5 + ++m_points, static_cast<double>(below(90))}; }

    void editKey(std::size_t index) {
        Light& light = m_model.lights[index];
        const bool sets = below(3) > 0;
        const auto change = [&](std::string_view key, auto& member, auto usual, auto other, std::string_view json) {
            member = sets ? other : usual;
            setKey(m_draft, lightAt(index), key, sets ? json : "");
        };
        switch (below(7)) {
            case 0:
                return change("radius", light.radius, 128.F, 33.5F, "33.5");
            case 1:
                return change("color", light.color, Color{}, Color{0, 0, 1}, R"("blue")");
            case 2:
                return change("flicker.amount", light.flicker.amount, 0.F, 0.25F, "0.25");
            case 3:
                return change("flicker.speed", light.flicker.speed, 6.F, 2.F, "2");
            case 4:
                return change("group", light.group, std::string(), std::string("a, \"b\"; c"), R"("a, \"b\"; c")");
            case 5:
                return change("source", light.source, SharedOutline(), SharedOutline(Line{{{0, 0}, {4, 2}}}),
                              R"({"line":[[0,0],[4,2]]})");
            default:
                return change("shadows", light.shadows, true, false, "false");
        }
    }

    void editWall() {
        const std::size_t choice = m_model.walls.empty() ? 0 : below(4);
        if (choice == 0) {
            m_model.walls.emplace_back().outline = Line{{nextPoint(), nextPoint()}};
            m_draft.add(std::array{NewItem{ItemKind::Wall, "", valuesAt(m_model.walls.back().outline)}});
            return;
        }
        const Item wall{ItemKind::Wall, below(m_model.walls.size())};
        std::vector<Point>& points = std::get<Line>(m_model.walls[wall.index].outline).points;
        const auto at = points.begin() + static_cast<std::ptrdiff_t>(below(points.size()));
        if (choice == 1) {
            m_model.walls.erase(m_model.walls.begin() + static_cast<std::ptrdiff_t>(wall.index));
            return changeOne(m_draft, wall, std::nullopt);
        }
        if (choice == 2 && points.size() > 2) {
            points.erase(at);
        } else {
            points.insert(at + static_cast<std::ptrdiff_t>(below(2)), nextPoint());
        }
        reshape(m_draft, wall, Outline(Line{points}));
    }

    Draft& m_draft;
    Level m_model;
    std::mt19937 m_random;
    bool m_hasWalls;
    int m_points = 0;
};

void expectSameItems(const Level& level, const Level& wanted) {
    EXPECT_TRUE(std::ranges::is_permutation(level.lights, wanted.lights));
    EXPECT_TRUE(std::ranges::is_permutation(level.walls, wanted.walls));
}

TEST(RandomEdits, SaveAsTheSameEditsInMemoryAndAllUndo) {
    const std::initializer_list<std::pair<const char*, const char*>> files{
        {"a.json", R"({"lights":[{"x":1,"y":2},{"x":3,"y":4,"flicker":0.5}],"walls":[{"line":[[0,0],[1,1],[2,0]]}]})"},
        {"a.json",
         "// top\r\n{\r\n\t\"Walls\": [ {\"line\": [\r\n\t\t[0, 0], // a, ]\r\n\t\t[1, 1]\r\n\t]} ],\r\n"
         "\t\"lights\": [ // all\r\n\t\t{\r\n\t\t\t\"x\": 1, /* , } */\r\n\t\t\t\"Radius\": \"9\", // r\r\n"
         "\t\t\t\"y\": 2,\r\n\t\t},\r\n\t\t/* two */ { \"colour\": [9, 9, 9], \"x\": 3, \"y\": 4 } ,\r\n\t],\r\n}"},
        {"a.json",
         "[ { \"flicker\": { \"speed\": 1 }\n  , \"x\": 1, \"y\": 2 }\n, { \"x\": 3, \"y\": 4, \"group\": null }\n]"},
        {"a.txt", "# top\n2\n1 2 id=a  # one\n3 4 radius=9"},
        {"a.csv", "group,x,y,id\r\n,1,2,a\r\ng,3,4\r\n"},
        {"a.csv", "x;y;group\n1,5;2;\n3;4;g\n"},
        {"a.tsv", "x\ty\tgroup\n1\t2\t\n3\t4\tg\n"}};
    for (const auto& [name, text] : files) {
        for (unsigned seed = 0; seed < 6; ++seed) {
            const test::Workspace workspace;
            const auto path = workspace.write(name, text);
            Session session(path, {});
            const Level original = session.draft().level();
            RandomEditor editor(session.draft(), seed, std::string_view(name).ends_with("json"));
            for (int step = 1; step <= 24; ++step) {
                SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step << " of\n"
                                                << workspace.read(name));
                ASSERT_NO_THROW(editor.edit());
                if (step % (seed % 2 == 0 ? 24 : 3) != 0) continue;
                session.save();
                const Level saved = loadLevel(path).level;
                ASSERT_EQ(saved.lights, editor.model().lights) << workspace.read(name);
                ASSERT_EQ(saved.walls, editor.model().walls) << workspace.read(name);
            }
            SCOPED_TRACE(testing::Message() << "seed " << seed << " of\n" << workspace.read(name));
            while (session.draft().canUndo()) ASSERT_NO_THROW(session.draft().undo());
            expectSameItems(session.draft().level(), original);
            session.save();
            EXPECT_EQ(workspace.read(name), text);
            while (session.draft().canRedo()) ASSERT_NO_THROW(session.draft().redo());
            expectSameItems(session.draft().level(), editor.model());
        }
    }
}

}  // namespace
}  // namespace lightbake::live
