#pragma once

#include "editor/session/RouteRunner.h"
#include "ui/walktest/PlayMode.h"
#include "ui/widgets/Fields.h"

#include <QTreeWidget>

namespace brushwalk {

/// The map's routes with what they expect, and whether each passes.
class RoutesPanel : public QWidget {
    Q_OBJECT

public:
    RoutesPanel(Workspace& workspace, PlayMode& play, const RouteRunner& runner);

    /// Pins the latest play, up to its present tick.
    void pin();
    /// A dock behind another tab does not count as hidden, so the panel has to be told.
    void setInFront(bool inFront);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Place {
        std::size_t route = 0;
        /// Empty for the route's own row.
        std::optional<std::size_t> expectation;
    };

    QLayout* makeButtons();
    QToolButton* makeExpectButton();
    std::optional<Place> current() const;
    void listRoutes();
    void showOutcomes();
    void showCurrent();
    void drawBox(bool reach);
    void editCurrent(const QString& name, const std::function<void(Walk::Expectation&)>& change);
    void resizeBox();
    void removeCurrent();
    void watch();
    void edit(std::size_t route, const QString& name, const std::function<void(Walk&)>& change);

    Workspace& m_workspace;
    PlayMode& m_play;
    const RouteRunner& m_runner;
    std::vector<Result<Walk>> m_routes;
    bool m_inFront = false;
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_advice = remark();
    QWidget* m_corners = new QWidget;
    VectorField* m_low = new VectorField;
    VectorField* m_high = new VectorField;
    QWidget* m_timeLimit = new QWidget;
    NumberField* m_within = new NumberField("s");
    std::vector<QToolButton*> m_needRoute;
};

/// For the status line: how many routes pass. It is empty in a map without any.
QWidget* makeRouteTally(const RouteRunner& runner);

} // namespace brushwalk
