#include "ui/walktest/PlayDisplay.h"

#include "editor/tools/Marks.h"
#include "editor/tools/PartMarks.h"
#include "editor/tools/WalkMarks.h"
#include "runtime/sim/Camera.h"

#include <utility>

namespace brushwalk {
namespace {

/// The distance, in the player's heights, from which all of the player is in view.
constexpr double leastOrbitHeights = 1;

Bounds boxOf(const Simulation& simulation)
{
    return simulation.body().box().moved(simulation.state().position);
}

bool looksAt(const CameraPose& pose, const Vec3& point)
{
    const Vec3 arm = point - pose.position;
    return glm::dot(arm, Orientation::fromAngles(pose.yaw, pose.pitch).forward) > 0.9999 * glm::length(arm);
}

} // namespace

PlayDisplay::PlayDisplay(Workspace& workspace, PerspectiveView& view, PlayMode& play)
    : m_workspace(workspace), m_view(view), m_play(play)
{
    connect(&play, &PlayMode::phaseChanged, this, &PlayDisplay::followPhase);
    connect(&play, &PlayMode::overviewRequested, this, [this] {
        setOrbiting(true);
        markPaths();
    });
    connect(&play, &PlayMode::tickChanged, this, [this] {
        moveCamera();
        markPlayer();
        poseMovers();
    });
    connect(&workspace.document, &Document::changed, this, &PlayDisplay::markPlayer);
    connect(&workspace.document, &Document::statusChanged, this, &PlayDisplay::poseMovers);
    connect(&view, &PerspectiveView::cameraMoved, this, [this] {
        if (m_play.phase() == PlayMode::Phase::Paused) {
            m_camera = m_camera == Camera::Players ? Camera::Free : m_camera;
            followOrbit();
            markPlayer();
        }
    });
}

void PlayDisplay::setOrbiting(bool orbiting)
{
    m_camera = orbiting ? Camera::Orbit : Camera::Players;
    m_view.setOrbitCenter(std::nullopt);
    m_play.seek(m_play.timeline()->tick());
    emit orbitingChanged();
}

void PlayDisplay::followPhase()
{
    markPaths();
    if (m_play.phase() == PlayMode::Phase::Paused) {
        return;
    }
    m_view.setOrbitCenter(std::nullopt);
    // A camera that the designer has taken elsewhere stays there.
    if (const std::optional<CameraPose> pose = std::exchange(m_editorPose, std::nullopt);
        pose && m_camera == Camera::Players) {
        m_view.setPose(*pose);
    }
    if (m_camera == Camera::Free || m_play.phase() == PlayMode::Phase::Stopped) {
        m_camera = Camera::Players;
        emit orbitingChanged();
    }
}

void PlayDisplay::markPaths()
{
    Overlay overlay;
    if (m_play.timeline() != nullptr && !m_workspace.isPlaying()) {
        overlay = pathMarks(m_play.formerPath(), {formerPathColor, 2});
        overlay.append(pathMarks(m_play.timeline()->samples(), {pathColor, 2.5F}));
        if (const std::optional<std::int64_t> tick = m_play.parting()) {
            const Vec3& place = m_play.timeline()->samples()[*tick].position;
            overlay.tags = {{place, formerPathColor},
                            {place, formerPathColor, "paths part on tick " + std::to_string(*tick)}};
        }
    }
    m_workspace.setOverlay("path", std::move(overlay));
}

void PlayDisplay::markPlayer()
{
    Overlay flat;
    Overlay figure;
    if (m_play.phase() != PlayMode::Phase::Stopped) {
        const Simulation& simulation = m_play.timeline()->simulation();
        const State& state = simulation.state();
        const Bounds box = boxOf(simulation);
        flat.addEdges(box, {handleColor, 3});
        flat.addArrow(box.center(), box.center() + state.look().forward * 128.0, {handleColor, 3});
        for (const PosedEntity& posed : simulation.poses()) {
            if (!posed.absent && m_workspace.document.map().entity(posed.entity) != nullptr) {
                addGhost(flat, m_workspace.document.map(), posed, {{110, 225, 255}});
            }
        }
        if (!m_workspace.isPlaying() && !box.grown(box.size().x / 2).contains(m_view.pose().position)) {
            const Body body = simulation.body();
            figure.addAvatar(body.player().body, state.position, body.box(), frameBetween(body, state, state, 0).body,
                             {240, 148, 56});
            figure.addEdges(box, {handleColor, 1.5F});
        }
    }
    const bool sharesEye = m_play.phase() == PlayMode::Phase::Paused && m_camera == Camera::Players;
    m_workspace.setPlayersEye(sharesEye ? std::optional(m_view.pose().position) : std::nullopt);
    m_workspace.setOverlay("player", std::move(flat), Workspace::Shown::InFlatViews);
    m_workspace.setOverlay("paused player", std::move(figure), Workspace::Shown::InPerspective);
}

/// A mover is edited in its authored pose, so a selected one returns to that.
void PlayDisplay::poseMovers()
{
    const Document& document = m_workspace.document;
    const bool paused = m_play.phase() == PlayMode::Phase::Paused;
    if (!std::exchange(m_posesMovers, paused) && !paused) {
        return;
    }
    std::vector<PosedEntity> poses = paused ? m_play.timeline()->simulation().poses() : std::vector<PosedEntity>();
    std::erase_if(poses, [&](const PosedEntity& posed) {
        const auto isSelected = [&](Id id) { return covers(document.map(), document.selection(), id); };
        return document.map().entity(posed.entity) == nullptr || isSelected(posed.entity) ||
               std::ranges::any_of(document.map().membersOf(posed.entity), isSelected);
    });
    if (m_view.scene() != nullptr && !m_workspace.isPlaying()) {
        m_view.scene()->setPoses(document.map(), poses);
        m_view.scene()->setSwitchedLights(paused ? m_play.timeline()->switchedLights() : std::vector<Id>());
    }
    m_workspace.tools.setPoses(std::move(poses));
}

void PlayDisplay::moveCamera()
{
    if (m_play.phase() != PlayMode::Phase::Paused || m_camera == Camera::Free) {
        return;
    }
    const Simulation& simulation = m_play.timeline()->simulation();
    CameraPose pose = m_view.pose();
    m_editorPose = m_editorPose.value_or(pose);
    if (m_camera == Camera::Players) {
        const Frame frame = frameBetween(simulation.body(), simulation.state(), simulation.state(), 0);
        const Vec3& forward = frame.view.forward;
        const double level = glm::length(horizontal(forward));
        m_view.setPose({frame.camera + forward * frame.cutAway, level > 1e-6 ? yawOf(forward) : yawOf(frame.view.up),
                        std::clamp(atan2Degrees(forward.y, level), -89.0, 89.0), pose.fieldOfView});
        return;
    }
    const Vec3 center = boxOf(simulation).center();
    const CollisionWorld& world = m_workspace.document.world();
    const std::optional<Vec3> before = m_view.orbitCenter();
    m_view.setOrbitCenter(center);
    if (!before) {
        const double height = simulation.player().box().size().y;
        pose.yaw = simulation.state().yaw;
        pose = clearViewOf(world, simulation.poses(), center, 2.2 * height, pose);
        const double room = glm::length(pose.position - center);
        m_orbitWanted = room < leastOrbitHeights * height ? 2.2 * height : room;
        showOrbit(pose);
        return;
    }
    // A camera that the designer has turned elsewhere only travels along, for as long as no wall comes between.
    const bool isAimed = looksAt(pose, *before);
    pose.position += center - *before;
    if (isAimed || world.sweep({center, pose.position, {}, {contents::solid}}, simulation.poses()).hit) {
        showOrbit(pose);
    } else {
        m_view.setPose(pose);
    }
}

void PlayDisplay::followOrbit()
{
    const std::optional<Vec3>& center = m_view.orbitCenter();
    if (!center || !looksAt(m_view.pose(), *center)) {
        return;
    }
    // A drag keeps the distance, and the wheel chooses another.
    if (const double distance = glm::length(m_view.pose().position - *center);
        std::abs(distance - m_orbitShown) > 0.01) {
        m_orbitWanted = distance;
    }
    showOrbit(m_view.pose());
}

void PlayDisplay::showOrbit(const CameraPose& pose)
{
    const Simulation& simulation = m_play.timeline()->simulation();
    const Vec3 center = *m_view.orbitCenter();
    m_view.setPose(orbitWithinWalls(m_workspace.document.world(), simulation.poses(), center, m_orbitWanted,
                                    leastOrbitHeights * simulation.player().box().size().y, pose));
    m_orbitShown = glm::length(m_view.pose().position - center);
}

} // namespace brushwalk
