#pragma once

#include "editor/session/BackgroundJob.h"
#include "ui/panels/FileShelf.h"

namespace brushwalk {

/// The models that lie near the map, to place as props.
class ModelsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ModelsPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void listSoon();
    BackgroundJob::Work prepareListing();

    Workspace& m_workspace;
    FileShelf* m_shelf;
    BackgroundJob m_listing{[this] { return prepareListing(); }};
};

} // namespace brushwalk
