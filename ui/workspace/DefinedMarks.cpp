#include "ui/workspace/DefinedMarks.h"

#include "editor/document/EntityFields.h"
#include "editor/formats/fgd/ModelExpression.h"
#include "runtime/assets/ActorModels.h"

#include <QGuiApplication>

#include <utility>

namespace brushwalk {
namespace {

struct DefinedMarks {
    Overlay outlines;
    Overlay arrows;
    Overlay names;
    std::vector<PlacedModel> models;
};

Quaternion turnOf(const Facing& facing)
{
    return turnAbout(worldUp, facing.yaw) * turnAbout({1, 0, 0}, facing.pitch) * turnAbout({0, 0, -1}, facing.roll);
}

/// From the side of the box outwards.
void addFacingArrow(Overlay& overlay, const Bounds& box, const Facing& facing, Color color)
{
    constexpr double length = 20;
    const Vec3 way = Orientation::fromAngles(facing.yaw, facing.pitch).forward;
    const double toSide = 1 / largestComponent(glm::abs(way) / glm::max(box.size() / 2.0, 1.0));
    overlay.addArrow(box.center() + way * toSide, box.center() + way * (toSide + length), {color, 2.5F});
}

Overlay::Tag nameTagOf(const Entity& entity, const Bounds& box, Color color)
{
    constexpr std::size_t longest = 48;
    const std::string name = entity.targetName();
    const QString text = QString::fromStdString(name.empty() ? entity.className : entity.className + ": " + name);
    // A class's colour may be too dark to read on a label's plate.
    const auto pale = [](std::uint8_t part) { return static_cast<std::uint8_t>(170 + part / 3); };
    return {{box.center().x, box.max.y, box.center().z},
            {pale(color.red), pale(color.green), pale(color.blue)},
            text.left(longest).simplified().toStdString()};
}

/// What `findGameModel` gave for each of a game's paths.
using ModelFiles = std::map<std::string, std::filesystem::path>;

DefinedMarks definedMarksOf(const Document& document, ModelFiles& files)
{
    const Map& map = document.map();
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    DefinedMarks marks;
    if (definitions->classes.empty()) {
        return marks;
    }
    for (const auto& [id, entity] : map.entities()) {
        const DefinedClass* const defined = definitions->describing(*entity);
        const std::optional<Bounds> marker = defined != nullptr ? map.markerBounds(*entity) : std::nullopt;
        if (!marker || document.presenceOf(id) != Presence::Shown) {
            continue;
        }
        const Bounds box = definitions->boxOf(map, *entity).value_or(*marker);
        const Color color = defined->shownColor();
        marks.names.tags.push_back(nameTagOf(*entity, box, color));
        // A spawn has the player's own figure, box and arrow.
        if (entity->role() == Role::Spawn) {
            continue;
        }
        marks.outlines.addEdges(box, {color, 1.5F});
        const std::optional<ModelChoice> model = chooseModel(*defined, entity->properties);
        const bool isMeantToFace = model || std::ranges::any_of(std::array{"angle", "angles"}, [&](const char* key) {
                                       return defined->key(key) != nullptr;
                                   });
        if (hasFacingKey(*entity) || (isMeantToFace && hasField(map, *entity, EntityField::Yaw))) {
            addFacingArrow(marks.arrows, box, facingOf(*entity), color);
        }
        if (model) {
            const auto [file, isNew] = files.try_emplace(model->path);
            if (isNew) {
                file->second = findGameModel(map, model->path);
            }
            const Pose pose{.offset = entity->origin(), .turn = turnOf(facingOf(*entity)) * modelToActor()};
            marks.models.push_back({id, file->second, pose, model->scale});
        }
    }
    return marks;
}

} // namespace

void markDefinedEntities(Workspace& workspace)
{
    const Document& document = workspace.document;
    const auto files = std::make_shared<ModelFiles>();
    const auto forgetFiles = [files] { files->clear(); };
    const auto mark = [&workspace, files] {
        DefinedMarks marks = workspace.isPlaying() ? DefinedMarks{} : definedMarksOf(workspace.document, *files);
        workspace.setOverlay("defined", std::move(marks.outlines));
        workspace.setOverlay("facings", std::move(marks.arrows));
        workspace.setOverlay("names", workspace.showsNames() ? std::move(marks.names) : Overlay{},
                             Workspace::Shown::WhereLegible);
        workspace.setEntityModels(std::move(marks.models));
    };
    QObject::connect(&document, &Document::aboutToBeReplaced, &workspace, forgetFiles);
    QObject::connect(&document, &Document::saved, &workspace, forgetFiles);
    QObject::connect(&workspace.materials, &LiveMaterials::changed, &workspace, forgetFiles);
    // The user may have put a model in place with another program.
    QObject::connect(qApp, &QGuiApplication::applicationStateChanged, &workspace, forgetFiles);
    QObject::connect(&document, &Document::replaced, &workspace, mark);
    QObject::connect(&document, &Document::presenceChanged, &workspace, mark);
    QObject::connect(&workspace, &Workspace::playingChanged, &workspace, mark);
    QObject::connect(&workspace, &Workspace::showsNamesChanged, &workspace, mark);
    QObject::connect(&document, &Document::changed, &workspace,
                     [mark, forgetFiles, &document, marked = std::int64_t{-1}](const Touched& touched) mutable {
                         if (touched.look) {
                             forgetFiles();
                         }
                         if (const std::int64_t now = document.map().entityRevision();
                             std::exchange(marked, now) != now || touched.look) {
                             mark();
                         }
                     });
}

} // namespace brushwalk
