#pragma once

#include "ui/panels/OutlinerPanel.h"

#include <QLineEdit>
#include <QListWidget>

namespace brushwalk {

/// The outliner under a search field. While that holds a text, the rows that match stand in the tree's place.
class OutlinerSearch : public QWidget {
    Q_OBJECT

public:
    explicit OutlinerSearch(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void search();
    /// Searches for a few milliseconds at a time, so that a large map does not hold up the typing.
    void searchOn();
    void showSelection();
    void selectMatches();

    Workspace& m_workspace;
    QLineEdit* m_field = new QLineEdit;
    OutlinerPanel* m_tree;
    QListWidget* m_matches = new QListWidget;
    /// The ids still to search, with the next one at the back.
    std::vector<Id> m_unsearched;
    QTimer m_turns;
};

} // namespace brushwalk
