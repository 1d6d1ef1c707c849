#include "ui/AssetNotices.h"

#include "runtime/assets/AssetWarnings.h"
#include "ui/BackgroundJob.h"

namespace brushwalk {
namespace {

/// Long, since a bar that appears moves the views under the pointer.
constexpr int pauseMilliseconds = 1000;

QStringList noticesOf(const Map& map, const MaterialLibrary& library)
{
    QStringList notices;
    if (const std::optional<Problem> missing = missingMaterialsWarning(map, library)) {
        notices.append(
            NoticeBar::tr("%1. The Materials dock adds sources.").arg(QString::fromStdString(missing->what)));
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
    // A bar that has been dismissed stays away until it has something else to say.
    const auto shown = std::make_shared<QStringList>();
    const auto show = [bar, shown](const QStringList& notices) {
        if (std::exchange(*shown, notices) != notices) {
            bar->display(notices);
        }
    };
    auto* job = new BackgroundJob([&workspace, show]() -> BackgroundJob::Work {
        return [show, map = workspace.document.map(), library = workspace.materials.library()](const std::stop_token&) {
            return [show, notices = noticesOf(map, library)] { show(notices); };
        };
    });
    job->setParent(bar);
    QObject::connect(&workspace.document, &Document::replaced, bar, [show, job] {
        show({});
        job->restartIn(0);
    });
    QObject::connect(&workspace.document, &Document::changed, bar, [job] { job->restartIn(pauseMilliseconds); });
    QObject::connect(&workspace.materials, &LiveMaterials::changed, bar, [job] { job->restartIn(0); });
    return bar;
}

} // namespace brushwalk
