#include "ui/AssetNotices.h"

#include "runtime/assets/AssetWarnings.h"
#include "ui/BackgroundJob.h"

namespace brushwalk {
namespace {

QStringList noticesOf(const Map& map, const MaterialLibrary& library)
{
    QStringList notices;
    if (const std::optional<Problem> missing = missingMaterialsWarning(map, library)) {
        notices.append(
            NoticeBar::tr("%1. Add their source in the Materials dock.").arg(QString::fromStdString(missing->what)));
    }
    for (Problem warning : assetWarnings(map, library)) {
        warning.file = std::filesystem::path(warning.file).filename().string();
        notices.append(QString::fromStdString(warning.text()));
    }
    return notices;
}

} // namespace

NoticeBar* makeAssetNotices(Workspace& workspace)
{
    auto* bar = new NoticeBar;
    bar->setObjectName("assetNotices");
    auto* job = new BackgroundJob([&workspace, bar]() -> BackgroundJob::Work {
        return [bar, map = workspace.document.map(), library = workspace.materials.library()](const std::stop_token&) {
            return [bar, notices = noticesOf(map, library)] { bar->display(notices); };
        };
    });
    job->setParent(bar);
    QObject::connect(&workspace.document, &Document::replaced, bar, [bar, job] {
        bar->display({});
        job->restartIn(0);
    });
    QObject::connect(&workspace.materials, &LiveMaterials::changed, bar, [job] { job->restartIn(0); });
    return bar;
}

} // namespace brushwalk
