#include "editor/session/AssetChecker.h"

#include "editor/session/Wording.h"
#include "runtime/assets/AssetWarnings.h"

namespace brushwalk {
namespace {

QStringList assetNoticesOf(const Map& map, const MaterialLibrary& library)
{
    QStringList notices;
    if (const std::optional<Problem> missing = missingMaterialsWarning(map, library)) {
        notices.append(
            AssetChecker::tr("%1. The Materials dock adds sources.").arg(QString::fromStdString(missing->what)));
    }
    return notices + noticesOf(assetWarnings(map, library));
}

} // namespace

AssetChecker::AssetChecker(const Document& document, Snapshots& snapshots, const LiveMaterials& materials)
    : m_snapshots(snapshots), m_materials(materials)
{
    connect(&document, &Document::replaced, this, [this] {
        setNotices({});
        m_job.restartIn(0);
    });
    // A long pause, since a bar that appears moves the views under the pointer.
    connect(&document, &Document::changed, this, [this] { m_job.restartIn(1000); });
    connect(&materials, &LiveMaterials::changed, this, [this] { m_job.restartIn(0); });
}

BackgroundJob::Work AssetChecker::prepare()
{
    return [this, snapshot = m_snapshots.current(),
            library = m_materials.library()](const std::stop_token& /*stop*/) -> BackgroundJob::Finish {
        return [this, notices = assetNoticesOf(snapshot.map(), library)] { setNotices(notices); };
    };
}

void AssetChecker::setNotices(const QStringList& notices)
{
    if (std::exchange(m_notices, notices) != notices) {
        emit noticesChanged(notices);
    }
}

} // namespace brushwalk
