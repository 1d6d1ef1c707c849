#pragma once

#include "ui/walktest/PlayMode.h"

#include <QToolButton>
#include <QTreeWidget>

namespace brushwalk {

/// The items, flags and counters of a play at its present tick. In a pause a tester can change items and flags here.
class ProgressList : public QWidget {
    Q_OBJECT

public:
    explicit ProgressList(const Document& document, PlayMode& play);

private:
    struct Row {
        QString name;
        QString value;
        /// What the row is now, as the intervention that would change nothing. Empty for one that cannot be changed.
        std::optional<Intervention> now;
    };

    static std::vector<Row> rowsOf(const Simulation& simulation);
    void display();
    void changeBy(int step);

    PlayMode& m_play;
    std::vector<Row> m_rows;
    QTreeWidget* m_list = new QTreeWidget;
    QToolButton* m_more = nullptr;
    QToolButton* m_less = nullptr;
};

} // namespace brushwalk
