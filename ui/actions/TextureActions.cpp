#include "editor/document/MaterialEdits.h"
#include "ui/actions/Actions.h"
#include "ui/materials/MaterialField.h"
#include "ui/materials/MaterialsPanel.h"
#include "ui/materials/ReplaceDialog.h"

namespace brushwalk {
namespace {

void addLockActions(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    const auto addLock = [&](const ActionBuilder::Description& description, bool TextureLocks::* lock,
                             const QString& whenOn, const QString& whenOff) {
        const auto isOn = [&workspace, lock] { return workspace.tools.bench().locks.*lock; };
        builder.addSwitch(description, isOn, [&workspace, lock, whenOn, whenOff] {
            TextureLocks locks = workspace.tools.bench().locks;
            locks.*lock = !(locks.*lock);
            workspace.tools.setLocks(locks);
            emit workspace.message(locks.*lock ? whenOn : whenOff);
        });
    };
    addLock({"textureLock", QMenu::tr("Texture &Lock"), {QKeySequence("Shift+U")}, "texture-lock"},
            &TextureLocks::texture, QMenu::tr("Texture lock is on: images travel with their brushes"),
            QMenu::tr("Texture lock is off: images stay where they are in the world"));
    addLock({"uvLock", QMenu::tr("&UV Lock"), {Qt::Key_U}, "uv-lock"}, &TextureLocks::uv,
            QMenu::tr("UV lock is on: images stretch with the vertices that you move"),
            QMenu::tr("UV lock is off: images stay as they are when you move vertices"));
}

void addAlignActions(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    const Document& document = builder.workspace.document;
    const auto hasFaces = [&document] { return !document.selection().empty() || !document.focus().faces.empty(); };
    const auto addNudge = [&](const ActionBuilder& menu, const char* name, const QString& text, const Vec3& step) {
        menu.add({name, text, {}, nullptr, hasFaces},
                 [&tools, step] { tools.nudgeTexture(tools.lastPointer().view, step, Stride::Usual); });
    };
    const ActionBuilder slide = builder.submenu(QMenu::tr("&Slide (Arrows)"));
    addNudge(slide, "slideLeft", QMenu::tr("&Left"), {-1, 0, 0});
    addNudge(slide, "slideRight", QMenu::tr("&Right"), {1, 0, 0});
    addNudge(slide, "slideUp", QMenu::tr("&Up"), {0, 1, 0});
    addNudge(slide, "slideDown", QMenu::tr("&Down"), {0, -1, 0});
    const ActionBuilder turn = builder.submenu(QMenu::tr("&Turn (PgUp, PgDn)"));
    addNudge(turn, "turnTextureRight", QMenu::tr("&Clockwise"), {0, 0, 1});
    addNudge(turn, "turnTextureLeft", QMenu::tr("&Anticlockwise"), {0, 0, -1});

    const auto addEdit = [&](const ActionBuilder& menu, const char* name, const QString& text, const auto& edit) {
        menu.add({name, text, {}, nullptr, hasFaces}, [&tools, edit] { tools.report(edit(tools.aligner())); });
    };
    const ActionBuilder justify = builder.submenu(QMenu::tr("&Justify"));
    const auto addJustify = [&](Justify side, const char* name, const QString& text) {
        addEdit(justify, name, text, [side](Aligner faces) { return faces.justify(side, false); });
    };
    addJustify(Justify::Left, "justifyLeft", QMenu::tr("&Left"));
    addJustify(Justify::Right, "justifyRight", QMenu::tr("&Right"));
    addJustify(Justify::Top, "justifyTop", QMenu::tr("&Top"));
    addJustify(Justify::Bottom, "justifyBottom", QMenu::tr("&Bottom"));
    addJustify(Justify::Centre, "justifyCentre", QMenu::tr("&Centre"));
    addEdit(builder, "fitTexture", QMenu::tr("&Fit"), [](Aligner faces) { return faces.fit(Vec2{1}, false); });
    addEdit(builder, "flipAcross", QMenu::tr("Flip &Horizontally"), [](Aligner faces) { return faces.flip(0); });
    addEdit(builder, "flipDown", QMenu::tr("Flip &Vertically"), [](Aligner faces) { return faces.flip(1); });
    addEdit(builder, "resetTexture", QMenu::tr("R&eset Alignment"), [](Aligner faces) { return faces.reset(); });
}

} // namespace

void addTextureActions(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    Document& document = workspace.document;
    QWidget* const window = builder.toolBar->window();
    workspace.tools.setImageSizes(
        [&workspace](const std::string& material) { return workspace.materials.library().sizeOf(material); });
    const auto hasOneFace = [&document] { return document.focus().faces.size() == 1; };
    const auto materialOfFace = [&document] {
        return faceAt(document.map(), *document.focus().faces.begin()).material;
    };

    builder.add({"browseMaterials", QMenu::tr("&Browse Materials")}, [window] { showMaterialsDock(*window); });
    builder.add({"addTextureFolder", QMenu::tr("Add a Folder of &Images…")},
                [&workspace, window] { askForTextureFolder(workspace, window); });
    builder.add({"addTextureFile", QMenu::tr("Add a &WAD or a TXL…")},
                [&workspace, window] { askForTextureFile(workspace, window); });
    builder.menu->addSeparator();
    builder.add({"takeMaterial", QMenu::tr("Make This Face's Material &Current"), {Qt::Key_I}, nullptr, hasOneFace},
                [&workspace, materialOfFace] { workspace.tools.setMaterial(materialOfFace()); });
    builder.add({"selectLikeFaces", QMenu::tr("Select Faces with This &Material"), {}, nullptr, hasOneFace},
                [&document, materialOfFace] { selectFacesWith(document, materialOfFace()); });
    builder.add({"replaceMaterial", QMenu::tr("&Replace Material…"), {QKeySequence("Ctrl+H")}},
                [&workspace, window] { askToReplaceMaterial(workspace, window); });
    builder.menu->addSeparator();
    addAlignActions(builder);
    builder.menu->addSeparator();
    addLockActions(builder);
}

} // namespace brushwalk
