#include "tests/support/Suite.h"
#include "tests/support/Trial.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/Fields.h"

namespace brushwalk::test::buildingSuite {
namespace {

/// Steers to each point of the plan in turn, or gives up on it after five seconds.
void walkThrough(Trial& trial, const std::vector<Vec2>& plan)
{
    for (const Vec2& goal : plan) {
        const auto way = [&] { return goal - Vec2{trial.state().position.x, trial.state().position.z}; };
        for (int tick = 0; tick < 300 && glm::length(way()) > 10; ++tick) {
            trial.run(1, {.forward = 0.5, .yaw = wrapDegrees(atan2Degrees(-way().x, -way().y) - trial.state().yaw)});
        }
    }
    trial.run(30);
}

} // namespace

/// A house of two storeys, made with the mouse and the keys alone, and then walked.
class BuildingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Designer> m_designer;

    /// A box in the front view sets the heights that the top view then draws with.
    void draw(const QString& shape, const Bounds& box)
    {
        Designer& designer = *m_designer;
        const Bounds inner{box.min + 8.0, box.max - 8.0};
        designer.choose(designer.find<QComboBox>("shape"), "Box");
        designer.drag("Front", inner.min, inner.max);
        designer.key(Qt::Key_Delete);
        designer.choose(designer.find<QComboBox>("shape"), shape);
        designer.drag("Top", {inner.min.x + 8, 0, inner.max.z}, {inner.max.x - 8, 0, inner.min.z});
        // The corners of a spiral's steps lie on a circle, so they may fall just short of the box.
        COMPARE_NEAR(designer.selected().min, box.min, shape == "Spiral Stairs" ? 1 : 0);
    }

    void carve(const Bounds& box)
    {
        draw("Box", box);
        m_designer->key(Qt::Key_K, Qt::ControlModifier);
    }

    void fillOpening(const Bounds& box, const QString& flag)
    {
        draw("Box", box);
        m_designer->key(Qt::Key_C, Qt::ControlModifier);
        m_designer->key(Qt::Key_K, Qt::ControlModifier);
        m_designer->key(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
        m_designer->click(m_designer->find(flag, "Inspector"));
    }

private slots:
    void initTestCase()
    {
        m_designer = std::make_unique<Designer>();
        Designer& designer = *m_designer;
        designer.key(Qt::Key_6);
        draw("Box", {{-480, -256, -480}, {480, 0, 480}});
        designer.choose(designer.find<QComboBox>("shape"), "Room");
        designer.fill(designer.find("thickness"), "32");
        draw("Room", {{-384, -32, -384}, {384, 480, 128}});
        draw("Box", {{-352, 224, -352}, {352, 256, 96}});
        carve({{-64, 0, 64}, {64, 192, 160}});
        draw("Arch", {{-128, 0, 192}, {128, 288, 256}});
        fillOpening({{128, 64, 96}, {256, 160, 128}}, "window");
        fillOpening({{192, -192, 256}, {448, 0, 448}}, "water");
        carve({{-352, 224, -352}, {-96, 256, -96}});
        draw("Spiral Stairs", {{-352, 0, -352}, {-96, 256, -96}});
        carve({{224, 224, -352}, {352, 256, -224}});
        draw("Box", {{224, 0, -352}, {352, 32, -224}});
        designer.choose(designer.find<QComboBox>("class"), "platform");
        const QList<NumberField*> move = designer.find("move")->findChildren<NumberField*>();
        designer.fill(move.at(1), "224");
        designer.choose(designer.find<QComboBox>("runs"), "ridden");
        designer.click("Top", {0, 0, 400});
        designer.key(Qt::Key_P);
        designer.click("Top", {0, 0, 384});
    }

    void cleanupTestCase() { m_designer.reset(); }

    void inThroughTheArchAndTheDoor()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_F5);
        designer.waitTicks(5);
        designer.keyDown(Qt::Key_W);
        designer.waitUntil([&] { return designer.player().position.z < 0; }, "the hall");
        designer.keyUp(Qt::Key_W);
        designer.key(Qt::Key_Escape);
    }

    void upTheSpiral()
    {
        Trial trial(m_designer->map(), {{0, 0, 384}});
        std::vector<Vec2> plan{{0, 0}, {-144, -150}};
        for (int degrees = 0; degrees <= 260; degrees += 20) {
            plan.push_back(Vec2{-224} + 84.0 * Vec2{cosDegrees(degrees), -sinDegrees(degrees)});
        }
        plan.insert(plan.end(), {{-240, -40}, {0, 0}});
        walkThrough(trial, plan);
        COMPARE_NEAR(trial.state().position, Vec3(0, 256, 0), 30);
    }

    void upTheLift()
    {
        Trial trial(m_designer->map(), {{288, 0, -100}});
        walkThrough(trial, {{288, -288}});
        trial.run(200);
        walkThrough(trial, {{288, -100}});
        COMPARE_NEAR(trial.state().position, Vec3(288, 256, -100), 30);
    }

    void intoThePool()
    {
        Trial trial(m_designer->map(), {{0, 0, 384}});
        walkThrough(trial, {{320, 352}});
        QCOMPARE(trial.state().motion, Motion::Swimming);
    }
};

REGISTER_SUITE(BuildingTest);

} // namespace brushwalk::test::buildingSuite

#include "BuildingTest.moc"
