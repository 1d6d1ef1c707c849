#include "runtime/review/EncounterText.h"
#include "runtime/review/Timeline.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace brushwalk::test::explanationSuite {
namespace {

/// The player starts at the origin, and goes towards -Z.
struct Scene {
    std::function<void(Map&)> build;
    Input input{.forward = 1};
};

/// Across the player's way.
Bounds across(double bottom, double top, double left = -500, double right = 500)
{
    return {{left, bottom, -200}, {right, top, -100}};
}

Scene boxes(const std::vector<Bounds>& all, Contents flags = contents::solid, const std::string& player = {})
{
    return {[=](Map& map) {
        std::ranges::for_each(all, [&](const Bounds& box) { addBox(map, box.min, box.max, flags); });
        setPlayer(map, player);
    }};
}

Scene entity(const std::string& members, const std::optional<Bounds>& box, const std::string& player = {})
{
    return {[=](Map& map) {
        addEntity(map, members, box);
        setPlayer(map, player);
    }};
}

Scene holding(const Input& input, Scene scene)
{
    scene.input = input;
    return scene;
}

std::deque<Encounter> play(Map& map, const Scene& scene)
{
    addFloor(map);
    scene.build(map);
    const CollisionWorld world(map);
    Timeline timeline(map, world, {{0, map.player().flies() ? 100 : 0, 0}});
    for (int tick = 0; tick < 120; ++tick) {
        timeline.play(scene.input);
    }
    return timeline.encounters();
}

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT

    std::set<Cause> m_covered;

private slots:
    void eachCauseIsWorded_data()
    {
        QTest::addColumn<Scene>("scene");
        QTest::addColumn<Cause>("cause");
        QTest::addColumn<QString>("text");
        const auto row = [this](const char* name, const Scene& scene, Cause cause, const char* text) {
            QTest::newRow(name) << scene << cause << text;
            m_covered.insert(cause);
        };
        using enum Cause;
        const auto slope = [](double degrees) {
            return Scene{[=](Map& map) { addBrush(map, ramp({0, 0, -100}, degrees, 400)); }};
        };
        const Input jumping{.forward = 1, .jump = true};
        const std::string actor = R"("class": "actor", "position": [0, 0, -150], "properties": {"userFlags": 256})";

        row("step", boxes({across(0, 44)}), StepTooHigh, "step is 44 high; the limit is 41");
        row("by a hair", boxes({across(0, 41.004)}), StepTooHigh, "step is 41.004 high; the limit is 41");
        row("stacked", boxes({across(0, 20), across(20, 50)}), StepTooHigh, "step is 50 high; the limit is 41");
        row("floating", boxes({across(30, 44)}), StepTooHigh, "step is 44 high; the limit is 41");
        row("turned", {[](Map& map) { addBrush(map, turnedBox(across(0, 44), 20)); }}, StepTooHigh,
            "step is 44 high; the limit is 41");
        row("stopping", boxes({across(0, 44)}, contents::solid, R"("preset": "classic")"), StepTooHigh,
            "step is 44 high; the limit is 41");
        row("quake", boxes({across(0, 20)}, contents::solid, R"("preset": "quake")"), StepTooHigh,
            "step is 20 high; the limit is 18");
        row("wall", boxes({across(0, 256)}), Wall, "wall is 256 high; a jump reaches 70");
        row("wall in a jump", holding(jumping, boxes({across(0, 256)})), Wall, "wall is 256 high; a jump reaches 70");
        row("ledge", holding(jumping, boxes({{{-500, 0, -200}, {500, 60, -25}}})), StepInAir,
            "above the feet; steps are climbed only from the ground");
        row("slope", slope(52), SteepSlope, "slope is 52 degrees; the limit is 46");
        row("lintel", boxes({across(160, 300)}), LowCeiling, "ceiling at 160; the player needs 175, or 87.5 crouching");
        const auto onWall = [](const std::string& className, double bottom, double top) {
            return Scene{[=](Map& map) {
                addEntity(map, "\"class\": \"" + className + "\"", Bounds{{-16, bottom, -100}, {16, top, -92}});
                addBox(map, across(0, 256).min, across(0, 256).max);
            }};
        };
        row("wall button", onWall("button", 96, 128), Wall, "button 2: sticks out 8 from the wall, 96 above the floor");
        row("low wall button", onWall("func_button", 30, 50), Wall, "sticks out 8 from the wall, 30 above the floor");
        row("wall button in a jump", holding(jumping, onWall("button", 96, 128)), Wall,
            "from the wall, 96 above the floor");
        row("hanging button", entity(R"("class": "button")", across(96, 128)), Wall,
            "button 2: is in the way, 96 above the floor");
        row("shelf", boxes({across(0, 256), across(120, 128).moved({0, 0, 24})}), Wall,
            "sticks out 24 from the wall, 120 above the floor");
        row("nosing", boxes({across(0, 44), across(40, 44).moved({0, 0, 2})}), StepTooHigh, "step is 44 high");
        row("low alcove", boxes({across(160, 300), across(0, 300).moved({0, 0, -100})}), LowCeiling, "ceiling at 160");
        row("crawlway", boxes({across(80, 300)}), LowCeiling, "ceiling at 80; the player needs 175");
        row("sill", boxes({across(0, 20), across(190, 300)}), LowCeiling,
            "step is 20 high, but ceiling at 170 above it; the player needs 175");
        row("roof", holding({.jump = true}, boxes({{{-99, 200, -99}, {99, 210, 99}}})), HeadBump,
            "ceiling at 200 cut the jump short; a full one needs 245");
        row("doorway in a jump", holding(jumping, boxes({across(200, 300)})), HeadBump,
            "ceiling at 200; in the air, the head was at 24");
        row("gap", boxes({across(0, 256, -500, -19), across(0, 256, 19, 500)}), NarrowGap,
            "gap is 38 wide; the player needs 40");
        row("gap aside", boxes({across(0, 256, -500, 4), across(0, 256, 34, 500)}), NarrowGap,
            "gap is 30 wide; the player needs 40");
        row("gap just wide enough", boxes({across(0, 256, -500, -15), across(0, 256, 25, 500)}), Corner,
            "caught a corner by 5;");
        row("hatch in a jump", holding(jumping, boxes({across(0, 80), across(208, 300)})), LowCeiling,
            "opening is 128 high; the player needs 175");
        row("just over a jump", holding(jumping, boxes({across(0, 72)})), Wall, "wall is 72 high; a jump reaches 70");
        row("staggered gap", boxes({across(0, 256, -500, -14), across(0, 256, 16, 500).moved({0, 0, -10})}), NarrowGap,
            "gap is 30 wide");
        const std::string drone = R"("preset": "drone")";
        row("drone's slot", boxes({across(0, 75), across(125, 300)}, contents::solid, drone), LowCeiling,
            "opening is 50 high; the player needs 60");
        row("drone's gap", boxes({across(0, 256, -500, -25), across(0, 256, 25, 500)}, contents::solid, drone),
            NarrowGap, "gap is 50 wide; the player needs 60");
        row("clip over a step", {[](Map& map) {
                addBox(map, across(0, 20).min, across(0, 20).max);
                addBox(map, across(0, 100).min, across(0, 100).max, contents::clip);
            }},
            Invisible, "invisible clip brush: wall is 100 high");
        row("a model", entity(R"("class": "func_wall")", across(0, 44)), StepTooHigh, "func_wall 2: step is 44 high");
        row("corner", boxes({across(0, 256, 14, 500)}), Corner, "caught a corner by 6; the player is 40 wide");
        row("clip", boxes({across(0, 256)}, contents::clip), Invisible, "invisible clip brush: wall is 256 high");
        row("door", entity(R"("class": "door", "name": "gate", "properties": {"opens": "fired"})", across(0, 256)),
            Door, R"(door "gate" is closed; it opens when it is fired)");
        row("slow door", entity(R"("class": "door", "properties": {"speed": 5})", across(0, 256)), Door,
            "door 2 is still opening");
        row("actor", entity(actor, {}), Actor, "actor 2 is in the way; it shares the user flags 0x100 with the player");
        row("drone", boxes({across(0, 256)}, contents::solid, R"("preset": "drone")"), Wall,
            "hit the wall at 240 units/s");

        row("climbed", boxes({across(0, 41)}), Step, "stepped up 41; the limit is 41");
        row("ramp", slope(30), Ramp, "walked onto a slope of 30 degrees; the limit is 46");
        row("landing", holding(jumping, boxes({})), Landing, "landed at 382 units/s");
        const std::string pusher =
            R"("class": "platform", "properties": {"move": [0, 0, 400], "speed": 200, "wait": 0})";
        row("pushed", holding({}, entity(pusher, across(0, 256))), Pushed, "platform 2 moved into the player");
        row("wedged",
            {[=](Map& map) {
                 addEntity(map, pusher, across(0, 256));
                 addBox(map, {-500, 0, 40}, {500, 256, 60});
             },
             {}},
            Wedged, "platform 2 could not push the player aside");

        row("window", boxes({across(0, 256)}, contents::window, R"("contents": ["solid"])"), ContentsMask,
            "window is not in the player's contents mask");
        row("water", boxes({across(0, 30)}, contents::empty | contents::water), ContentsMask,
            "entered water; a liquid blocks only when it is in the player's contents mask");
        row("models", entity(R"("class": "func_wall")", across(0, 256), R"("collide": ["meshes"])"), CollideFlags,
            "models is not in the player's collide flags");
        row("noSubModels",
            entity(R"("class": "func_wall")", across(0, 256), R"("collide": ["meshes", "models", "noSubModels"])"),
            CollideFlags, "noSubModels in the player's collide flags");
        row("no actors", entity(actor, {}, R"("collide": ["meshes"])"), CollideFlags,
            "actors is not in the player's collide flags");
        row("user flags", entity(actor, {}, R"("userFlags": 3)"), UserFlags,
            "the actor's user flags 0x100 share no bit with the player's 0x3");
        row("trigger", entity(R"("class": "trigger")", across(0, 256)), Volume,
            "trigger is a volume, which never blocks");
        row("no-clip", holding({.forward = 1, .noClip = true}, boxes({across(0, 256)})), NoClip, "no-clip is on");
    }
    void eachCauseIsWorded()
    {
        QFETCH(Scene, scene);
        QFETCH(Cause, cause);
        QFETCH(QString, text);
        Map map;
        QStringList all;
        for (const Encounter& encounter : play(map, scene)) {
            all.append(QString::fromStdString(std::string(nameOf(encounter.why.cause)) + ": " + encounter.why.text));
        }
        const QStringList ofCause = all.filter(QRegularExpression("^" + QString::fromUtf8(nameOf(cause)) + ":"));
        QVERIFY2(ofCause.value(0).contains(text), qPrintable(all.join('\n')));
    }

    void everyCauseHasARow() { QCOMPARE(m_covered.size(), static_cast<std::size_t>(Cause::NoClip) + 1); }

    void pushingAtAWallIsOneRowWithAllItsFigures()
    {
        Map map;
        const std::deque<Encounter> rows = play(map, boxes({across(0, 256)}));
        QCOMPARE(rows.size(), 1U);
        const Encounter& row = rows.front();
        QCOMPARE(row.lastTick, 120);
        QCOMPARE(row.first.velocityBefore, Vec3(0, 0, -240));
        QCOMPARE(row.first.velocityAfter, Vec3(0));
        QCOMPARE(row.site.point.z, -100.0);
        QCOMPARE(row.collide, collide::meshes);
        const QJsonObject json = QJsonDocument::fromJson(encountersJson(std::array{&row}).c_str())[0].toObject();
        QCOMPARE(json["brush"], 2);
        QCOMPARE(json["cause"], "wall");
        QCOMPARE(json["distance"], -100);
        QCOMPARE(json["velocityBefore"], QJsonArray({0, 0, -240}));
    }

    void aNameStaysTextInCsv_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("cell");
        QTest::newRow("formula") << "=1,\\\"2" << ",\"'=1,\"\"2\",\"solid";
        QTest::newRow("at") << "@a" << ",\"'@a\",";
        QTest::newRow("behind a tab") << R"(\t+1)" << ",\"'\t+1\",";
        QTest::newRow("plain") << "<b>a-b" << R"(,"<b>a-b",)";
    }
    void aNameStaysTextInCsv()
    {
        QFETCH(QString, name);
        QFETCH(QString, cell);
        Map map;
        const std::deque<Encounter> rows =
            play(map, entity("\"class\": \"func_wall\", \"name\": \"" + name.toStdString() + "\"", across(0, 256)));
        VERIFY_CONTAINS(QString::fromStdString(encountersCsv(map, std::array{&rows.front()})), cell);
    }
};

REGISTER_SUITE(ExplanationTest);

} // namespace brushwalk::test::explanationSuite

#include "ExplanationTest.moc"
