#include "editor/commands/Features.h"
#include "editor/document/MaterialEdits.h"

namespace brushwalk {
namespace {

bool hasOneFace(const Session& session)
{
    return session.document.focus().faces.size() == 1;
}

std::string materialOfFace(const Document& document)
{
    return faceAt(document.map(), *document.focus().faces.begin()).material;
}

/// Returns whether it is now on.
bool toggleLock(ToolBox& tools, bool TextureLocks::* lock)
{
    TextureLocks locks = tools.bench().locks;
    locks.*lock = !(locks.*lock);
    tools.setLocks(locks);
    return locks.*lock;
}

} // namespace

void addTextureCommands(CommandTable& table)
{
    table.add("takeMaterial", hasOneFace,
              [](Session& session) { session.tools.setMaterial(materialOfFace(session.document)); });
    table.add("selectLikeFaces", hasOneFace,
              [](Session& session) { selectFacesWith(session.document, materialOfFace(session.document)); });
    table.add("nudgeTexture", hasSelectionOrFaces, [](Session& session, const Vec3& stepInView) {
        session.tools.nudgeTexture(session.tools.lastPointer().view, stepInView, Stride::Usual);
    });
    table.add("justify", hasSelectionOrFaces, [](Session& session, const std::string& side) {
        constexpr std::array<std::string_view, 5> sides{"left", "right", "top", "bottom", "centre"};
        return withNamed<Justify>(
            side, sides, [&](Justify chosen) { session.tools.report(session.tools.aligner().justify(chosen, false)); });
    });
    table.add("fitTexture", hasSelectionOrFaces,
              [](Session& session) { session.tools.report(session.tools.aligner().fit(Vec2{1}, false)); });
    table.add("flipAcross", hasSelectionOrFaces,
              [](Session& session) { session.tools.report(session.tools.aligner().flip(0)); });
    table.add("flipDown", hasSelectionOrFaces,
              [](Session& session) { session.tools.report(session.tools.aligner().flip(1)); });
    table.add("resetTexture", hasSelectionOrFaces,
              [](Session& session) { session.tools.report(session.tools.aligner().reset()); });
    table.add("textureLock", {}, [](Session& session) {
        emit session.message(toggleLock(session.tools, &TextureLocks::texture)
                                 ? Session::tr("Texture lock is on: images travel with their brushes")
                                 : Session::tr("Texture lock is off: images stay where they are in the world"));
    });
    table.add("uvLock", {}, [](Session& session) {
        emit session.message(toggleLock(session.tools, &TextureLocks::uv)
                                 ? Session::tr("UV lock is on: images stretch with the vertices that you move")
                                 : Session::tr("UV lock is off: images stay as they are when you move vertices"));
    });
}

} // namespace brushwalk
