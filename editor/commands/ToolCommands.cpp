#include "editor/commands/Features.h"

namespace brushwalk {
namespace {

template <typename Value>
void setOfGrid(ToolBox& tools, Value Grid::* setting, Value value)
{
    Grid grid = tools.grid();
    grid.*setting = value;
    tools.setGrid(grid);
}

} // namespace

void addToolCommands(CommandTable& table)
{
    table.add("toggleTool", {}, [](Session& session, const std::string& name) {
        return withNamed<ToolKind>(name, toolNames, [&](ToolKind kind) {
            session.tools.choose(session.tools.kind() == kind ? ToolKind::Select : kind);
        });
    });
    table.add("drawShape", {}, [](Session& session, const std::string& name) {
        return withNamed<ShapeKind>(name, shapeNames, [&](ShapeKind kind) {
            ShapeOptions shape = session.tools.bench().shape;
            shape.kind = kind;
            session.tools.setShape(shape);
        });
    });
    table.add("terrainMode", {}, [](Session& session, const std::string& name) {
        return withNamed<TerrainOptions::Mode>(name, terrainModeNames, [&](TerrainOptions::Mode mode) {
            if (session.tools.kind() != ToolKind::Terrain) {
                session.tools.choose(ToolKind::Terrain);
            }
            TerrainOptions options = session.tools.bench().terrain;
            options.mode = mode;
            session.tools.setTerrain(options);
        });
    });
    table.add("widenTerrainBrush", {},
              [](Session& session) { session.tools.setTerrain(session.tools.bench().terrain.widened(1)); });
    table.add("narrowTerrainBrush", {},
              [](Session& session) { session.tools.setTerrain(session.tools.bench().terrain.widened(-1)); });
    table.add("confirm", {}, [](Session& session) { session.tools.confirm(); });
    table.add("clipSide", {}, [](Session& session) {
        session.tools.setClipKeep(static_cast<ClipKeep>((static_cast<int>(session.tools.bench().clipKeep) + 1) % 3));
    });
    table.add("setGrid", {}, [](Session& session, double size) { setOfGrid(session.tools, &Grid::size, size); });
    table.add("scaleGrid", {}, [](Session& session, double factor) {
        setOfGrid(session.tools, &Grid::size, session.tools.grid().size * factor);
    });
    table.add("showGrid", {},
              [](Session& session) { setOfGrid(session.tools, &Grid::shown, !session.tools.grid().shown); });
    table.add("snap", {},
              [](Session& session) { setOfGrid(session.tools, &Grid::snaps, !session.tools.grid().snaps); });
}

} // namespace brushwalk
