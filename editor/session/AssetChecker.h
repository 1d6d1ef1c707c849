#pragma once

#include "editor/session/BackgroundJob.h"
#include "editor/session/Snapshots.h"
#include "runtime/assets/LiveMaterials.h"

namespace brushwalk {

/// Looks for the map's missing and damaged images and models, on another thread.
class AssetChecker : public QObject {
    Q_OBJECT

public:
    AssetChecker(const Document& document, Snapshots& snapshots, const LiveMaterials& materials);

signals:
    /// Only when they differ, so that notices which the user has dismissed stay away.
    void noticesChanged(const QStringList& notices);

private:
    BackgroundJob::Work prepare();
    void setNotices(const QStringList& notices);

    Snapshots& m_snapshots;
    const LiveMaterials& m_materials;
    QStringList m_notices;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
