#include "ui/materials/FaceInspector.h"
#include "ui/materials/MaterialsPanel.h"
#include "ui/materials/ReplaceDialog.h"
#include "ui/menus/Actions.h"

namespace brushwalk {
namespace {

void addAlignActions(const ActionBuilder& builder)
{
    const ActionBuilder slide = builder.submenu(QMenu::tr("&Slide (Arrows)"));
    slide.bind({"slideLeft", QMenu::tr("&Left")}, CommandCall{"nudgeTexture", {Vec3{-1, 0, 0}}});
    slide.bind({"slideRight", QMenu::tr("&Right")}, CommandCall{"nudgeTexture", {Vec3{1, 0, 0}}});
    slide.bind({"slideUp", QMenu::tr("&Up")}, CommandCall{"nudgeTexture", {Vec3{0, 1, 0}}});
    slide.bind({"slideDown", QMenu::tr("&Down")}, CommandCall{"nudgeTexture", {Vec3{0, -1, 0}}});
    const ActionBuilder turn = builder.submenu(QMenu::tr("&Turn (PgUp, PgDn)"));
    turn.bind({"turnTextureRight", QMenu::tr("&Clockwise")}, CommandCall{"nudgeTexture", {Vec3{0, 0, 1}}});
    turn.bind({"turnTextureLeft", QMenu::tr("&Anticlockwise")}, CommandCall{"nudgeTexture", {Vec3{0, 0, -1}}});
    const ActionBuilder justify = builder.submenu(QMenu::tr("&Justify"));
    justify.bind({"justifyLeft", QMenu::tr("&Left")}, CommandCall{"justify", {"left"}});
    justify.bind({"justifyRight", QMenu::tr("&Right")}, CommandCall{"justify", {"right"}});
    justify.bind({"justifyTop", QMenu::tr("&Top")}, CommandCall{"justify", {"top"}});
    justify.bind({"justifyBottom", QMenu::tr("&Bottom")}, CommandCall{"justify", {"bottom"}});
    justify.bind({"justifyCentre", QMenu::tr("&Centre")}, CommandCall{"justify", {"centre"}});
    builder.bind({"fitTexture", QMenu::tr("&Fit")});
    builder.bind({"flipAcross", QMenu::tr("Flip &Horizontally")});
    builder.bind({"flipDown", QMenu::tr("Flip &Vertically")});
    builder.bind({"resetTexture", QMenu::tr("R&eset Alignment")});
}

} // namespace

void addTextureActions(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    QWidget* const window = builder.toolBar->window();
    builder.add({"browseMaterials", QMenu::tr("&Browse Materials")}, [window] { showMaterialsDock(*window); });
    builder.add({"addTextureFolder", QMenu::tr("Add a Folder of &Images…")},
                [&workspace, window] { askForTextureFolder(workspace, window); });
    builder.add({"addTextureFile", QMenu::tr("Add a &WAD or a TXL…")},
                [&workspace, window] { askForTextureFile(workspace, window); });
    builder.menu->addSeparator();
    builder.bind({"takeMaterial", QMenu::tr("Make This Face's Material &Current"), {Qt::Key_I}});
    builder.bind({"selectLikeFaces", QMenu::tr("Select Faces with This &Material")});
    builder.add({"replaceMaterial", QMenu::tr("&Replace Material…"), {QKeySequence("Ctrl+H")}},
                [&workspace, window] { askToReplaceMaterial(workspace, window); });
    builder.menu->addSeparator();
    builder.add({"uvEditor", QMenu::tr("UV E&ditor")},
                [&workspace, window] { workspace.tools.report(showUvEditor(workspace.document, *window)); });
    addAlignActions(builder);
    builder.menu->addSeparator();
    const TextureLocks& locks = workspace.tools.bench().locks;
    builder.asSwitch(
        builder.bind({"textureLock", QMenu::tr("Texture &Lock"), {QKeySequence("Shift+U")}, "texture-lock"}),
        [&locks] { return locks.texture; });
    builder.asSwitch(builder.bind({"uvLock", QMenu::tr("&UV Lock"), {Qt::Key_U}, "uv-lock"}),
                     [&locks] { return locks.uv; });
}

} // namespace brushwalk
